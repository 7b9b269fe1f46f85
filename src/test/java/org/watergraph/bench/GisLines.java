package org.watergraph.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.watergraph.common.TempDirectory;
import org.watergraph.ingest.PreparedImport;
import org.watergraph.ingest.TestDirectory;
import org.watergraph.ingest.report.ImportReport;

/**
 * Times reading, connecting and validating GeoJSON without from and to columns: a street grid with
 * endpoint gaps of up to 2 cm, a service line on every main, and a valve and an unconnected
 * customer on every fifth. The arguments are line counts. The first run includes JVM warm-up, as a
 * user's does.
 */
final class GisLines {
  private GisLines() {}

  public static void main(String[] args) throws Exception {
    for (String size :
        args.length > 0 ? args : new String[] {"200000", "50000", "100000", "200000", "400000"}) {
      try (TempDirectory directory = new TempDirectory()) {
        writeLayers(directory.getPath(), Integer.parseInt(size));
        ImportReport.Network[] network = new ImportReport.Network[1];
        double millis =
            Stopwatch.measureOnce(
                () -> {
                  try (PreparedImport prepared = PreparedImport.readFiles(directory.getPath())) {
                    prepared.requireValid();
                    network[0] = prepared.getReport().network();
                  }
                });
        System.out.printf(
            "%s lines: %.1f s, %,d assets and %,d pipes in %d piece(s)%n",
            size, millis / 1000, network[0].assets(), network[0].pipes(), network[0].pieces());
      }
    }
  }

  private static void writeLayers(Path directory, int lineCount) throws IOException {
    Random random = new Random(1);
    int side = (int) Math.sqrt(lineCount / 4.0);
    List<String> lines = new ArrayList<>();
    List<String> valves = new ArrayList<>();
    List<String> customers = new ArrayList<>();
    for (int main = 0; lines.size() < lineCount; main++) {
      int block = main / 2;
      int row = block / side;
      double x = 100.0 * (block % side);
      double y = 100.0 * row;
      double east = main % 2;
      double north = 1 - east;
      lines.add(
          TestDirectory.formatFeature(
              "id=M" + main + ",diameter=150",
              x + random.nextDouble(0.02),
              y + random.nextDouble(0.02),
              x + 50 * east,
              y + 50 * north,
              x + 100 * east,
              y + 100 * north));
      lines.add(
          TestDirectory.formatFeature(
              "id=S" + main + ",diameter=25",
              x + 30 * east + 0.001,
              y + 30 * north + 0.001,
              x + 30 * east + 9 * north,
              y + 30 * north + 9 * east));
      if (main % 5 == 0) {
        valves.add(TestDirectory.formatFeature("id=V" + main, x + 10 * east, y + 10 * north));
        customers.add(
            TestDirectory.formatFeature(
                "id=C" + main, x + 70 * east + 9 * north, y + 70 * north + 9 * east));
      }
    }
    new TestDirectory(directory)
        .writeLayer("mains", lines.toArray(String[]::new))
        .writeLayer("valves", valves.toArray(String[]::new))
        .writeLayer("customers", customers.toArray(String[]::new))
        .writeLayer("wells", TestDirectory.formatFeature("id=W", 0, 0));
  }
}
