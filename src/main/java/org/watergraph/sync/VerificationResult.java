package org.watergraph.sync;

import java.util.List;

/**
 * The result of comparing a graph with the registry.
 *
 * @param assetCount the number of registry assets that a graph can hold
 * @param drift a message for each difference
 * @param notes warnings that are not differences
 */
public record VerificationResult(
    long assetCount, long pipeCount, List<String> drift, List<String> notes) {}
