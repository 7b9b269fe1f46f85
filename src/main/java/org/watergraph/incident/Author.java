package org.watergraph.incident;

/**
 * The person or program that made a change.
 *
 * @param selfDeclared whether the name was typed in, rather than authenticated
 */
public record Author(String name, boolean selfDeclared) {}
