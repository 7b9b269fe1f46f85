package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntList;

/**
 * A closed asset or pipe whose opening would restore supply during a repair.
 *
 * @param restored the number of dry assets that it reaches
 * @param customers how many of those are customers
 * @param alsoClose the valves to close first, so that it does not feed the break
 */
public record BackFeed(Element opened, int restored, int customers, IntList alsoClose) {}
