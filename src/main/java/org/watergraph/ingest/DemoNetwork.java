package org.watergraph.ingest;

/** The synthetic network that an empty registry gets. */
public final class DemoNetwork {
  private DemoNetwork() {}

  /** Reads it from the classpath. The caller closes the result. */
  public static PreparedImport readRecords() {
    return PreparedImport.readResources(
        "demo/assets.csv",
        "demo/pipes.csv",
        "demo/history.csv",
        "demo/hydraulic_option.csv",
        "demo/hydraulic_pattern.csv",
        "demo/hydraulic_curve.csv",
        "demo/hydraulic_link.csv",
        "demo/hydraulic_control.csv");
  }
}
