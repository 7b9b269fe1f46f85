package org.watergraph.bench;

import java.util.List;

/** Draws the speedups over PostGIS as bars on a logarithmic scale. */
final class SpeedupChart {
  private static final int LEFT_MARGIN = 220;
  private static final int DECADE_WIDTH = 110;
  private static final int ROW_HEIGHT = 26;

  record Result(String name, double postgisMs, double waterGraphMs) {
    double getRatio() {
      return postgisMs / waterGraphMs;
    }

    String formatRow() {
      return "| %s | %s | %s | %sx |"
          .formatted(
              name,
              Stopwatch.formatNumber(postgisMs),
              Stopwatch.formatNumber(waterGraphMs),
              Stopwatch.formatNumber(getRatio()));
    }
  }

  private SpeedupChart() {}

  static String renderSvg(List<Result> results) {
    int bottom = 44 + ROW_HEIGHT * results.size();
    StringBuilder svg =
        new StringBuilder(
            """
        <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 740 %d" font-family="sans-serif" font-size="13">
        <title>How many times faster than PostGIS</title>
        <rect width="100%%" height="100%%" fill="#fff"/>
        <text x="%d" y="22" font-weight="bold">Times faster than PostGIS with pgRouting</text>
        """
                .formatted(bottom + 30, LEFT_MARGIN));
    for (int power = 0; power <= 4; power++) {
      int x = LEFT_MARGIN + DECADE_WIDTH * power;
      svg.append("<path d=\"M%d 36V%d\" stroke=\"#ccc\"/>%n".formatted(x, bottom));
      svg.append(
          "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\" fill=\"#555\">%,dx</text>%n"
              .formatted(x, bottom + 18, (int) Math.pow(10, power)));
    }
    for (int i = 0; i < results.size(); i++) {
      Result result = results.get(i);
      int y = 54 + ROW_HEIGHT * i;
      long length = Math.round(DECADE_WIDTH * Math.log10(result.getRatio()));
      svg.append(
          "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text>%n"
              .formatted(LEFT_MARGIN - 10, y + 4, result.name));
      svg.append(
          "<path d=\"M%d %dh%d\" stroke=\"#0b6aa2\" stroke-width=\"16\"/>%n"
              .formatted(LEFT_MARGIN, y, length));
      svg.append(
          "<text x=\"%d\" y=\"%d\">%sx</text>%n"
              .formatted(
                  LEFT_MARGIN + Math.max(0, length) + 6,
                  y + 4,
                  Stopwatch.formatNumber(result.getRatio())));
    }
    return svg.append("</svg>\n").toString();
  }
}
