package org.watergraph.store.cassandra;

import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;
import org.watergraph.replication.GraphProjection;

/** Writes a complete projection as rows, and logs its progress. */
final class ProjectionWriter {
  private static final Logger LOG = LoggerFactory.getLogger(ProjectionWriter.class);
  private static final long LOG_INTERVAL_NANOS = Duration.ofSeconds(5).toNanos();

  private final CellCountAggregator aggregator;
  private final AssetLocationIndex locations = new AssetLocationIndex();
  private final int precision;
  private final CqlRowMapper.Sink sink;
  private final long startNanos = System.nanoTime();
  private long lastLogNanos = startNanos;

  private ProjectionWriter(int precision, CqlRowMapper.Sink sink) {
    this.aggregator = new CellCountAggregator(precision);
    this.precision = precision;
    this.sink = sink;
  }

  static GraphState.Totals writeProjection(
      GraphProjection projection, int precision, CqlRowMapper.Sink sink) {
    ProjectionWriter writer = new ProjectionWriter(precision, sink);
    projection.forEachAsset(writer::writeAsset);
    projection.forEachPipe(writer::writePipe);
    writer.aggregator.writeDirectory(sink);
    return writer.aggregator.getTotals();
  }

  private void writeAsset(Asset asset) {
    locations.addAsset(asset);
    aggregator.addAsset(asset);
    sink.writeRow(CqlTable.ASSET, CqlRowMapper.toValues(asset, precision));
    logProgress();
  }

  private void writePipe(Pipe pipe) {
    EdgeRow edge = locations.createEdgeRow(pipe);
    aggregator.addEdge(edge);
    sink.writeRow(CqlTable.FEEDS, CqlRowMapper.toValues(edge, precision));
    logProgress();
  }

  private void logProgress() {
    long now = System.nanoTime();
    if (now - lastLogNanos > LOG_INTERVAL_NANOS) {
      lastLogNanos = now;
      GraphState.Totals totals = aggregator.getTotals();
      long rowsPerSecond =
          Math.round((totals.assets() + totals.pipes()) * 1e9 / (now - startNanos));
      LOG.info(
          "Written {} assets and {} pipes, {} a second",
          totals.assets(),
          totals.pipes(),
          rowsPerSecond);
    }
  }
}
