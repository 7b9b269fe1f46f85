package org.watergraph.replication;

import java.util.List;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;

/**
 * The current state of every element that changed up to {@code position}. Each id is either
 * upserted or removed, so a batch is order-independent and idempotent. Removing an asset leaves its
 * pipes dangling, and a pipe may arrive before its assets; queries ignore dangling pipes.
 */
public record ChangeBatch(
    ReplicationPosition position,
    List<Asset> assets,
    List<String> removedAssets,
    List<Pipe> pipes,
    List<String> removedPipes) {}
