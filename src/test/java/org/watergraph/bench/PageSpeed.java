package org.watergraph.bench;

import static org.watergraph.bench.Stopwatch.formatNumber;

import com.microsoft.playwright.Page;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.util.FileSystemUtils;
import org.watergraph.web.page.Chromium;
import org.watergraph.web.page.PageDriver;
import org.watergraph.web.page.ServerProcess;

/**
 * Benchmarks the page in headless Chromium, without a GPU, on a generated network: {@code PageSpeed
 * [ASSETS [HEAP]]}. It times each step from the input event to the painted frame, and reports the
 * longest main-thread stall, animations included, and the largest response.
 */
final class PageSpeed {
  private static final int ROUND_COUNT = 9;

  /**
   * Runs in the page. {@code action} is a URL fragment to open, or a zoom level at which to pan.
   */
  private static final String STEP_SCRIPT =
      """
      async ([action, round]) => {
        const { map } = await import("/map/map.js");
        const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        const until = async (selector) => {
          do await frame(); while (document.querySelector(selector));
        };
        performance.clearResourceTimings();
        let stall = 0;
        let beat = performance.now();
        const pulse = setInterval(() => {
          stall = Math.max(stall, performance.now() - beat);
          beat = performance.now();
        });
        const start = performance.now();
        if (typeof action === "string") {
          location.hash = action;
          await new Promise((done) => addEventListener("hashchange", done, { once: true }));
        } else {
          const nudge = (round * 60) / 2 ** action;
          map.setView([39.012 + nudge / 2, -98.485 + nudge], action, { animate: false });
        }
        await until("[aria-busy=true]:not(canvas)");
        const ms = performance.now() - start;
        await until("[aria-busy=true]");
        clearInterval(pulse);
        const sizes = performance.getEntriesByType("resource").map((it) => it.decodedBodySize);
        const said = document.querySelector(".headline, .stat strong")?.textContent ?? "";
        return { ms, stall, kb: Math.max(0, ...sizes) / 1000, said: said.replace("\\n", " ") };
      }""";

  private PageSpeed() {}

  public static void main(String[] args) throws Exception {
    String assets = args.length > 0 ? args[0] : "1000000";
    String heap = args.length > 1 ? args[1] : "512m";
    Path directory = Files.createTempDirectory("watergraph-page");
    try {
      Path dataDirectory = directory.resolve("data");
      String files = directory.resolve("files").toString();
      JarLauncher launcher = new JarLauncher(dataDirectory, List.of("-Xmx4g"));
      launcher.runCommand("generate", "--assets", assets, files);
      launcher.runCommand("import", files);
      try (ServerProcess server = new ServerProcess(dataDirectory, "off", "-Xmx" + heap);
          Chromium chromium = new Chromium();
          PageDriver driver = chromium.openDesktopPage(server.awaitUrl())) {
        System.out.printf("%s assets, Chromium %s%n%n", assets, chromium.getVersion());
        measureSteps(driver);
      }
    } finally {
      FileSystemUtils.deleteRecursively(directory);
    }
  }

  private static void measureSteps(PageDriver driver) {
    driver.openUrl("/");
    Page page = driver.getPage();
    System.out.println("| Step | Median ms | Longest stall, ms | Largest response, kB | Answer |");
    System.out.println("|---|---|---|---|---|");
    measurePan(page, "Pan");
    measureQuery(page, "Main break", "#break?pipe=L-900");
    measureQuery(page, "Storm", "#storm?rectangle=-98.7,38.8,-98.3,39.2");
    measureQuery(page, "Single points of failure", "#planning?show=weak");
    measureQuery(page, "Outage of a plant", "#explore?id=TP-1&show=outage");
    measureQuery(page, "Blast radius of a plant", "#explore?id=TP-1");
    measurePan(page, "Pan over that blast radius");
    if (!driver.getBrowserErrors().isEmpty()) {
      throw new IllegalStateException(driver.getBrowserErrors().toString());
    }
  }

  private static void measurePan(Page page, String name) {
    for (int zoom : new int[] {9, 12, 15, 16, 18}) {
      reportStep(name + ", zoom " + zoom, page, zoom, () -> {});
    }
  }

  private static void measureQuery(Page page, String name, String fragment) {
    reportStep(name, page, fragment, () -> page.evaluate(STEP_SCRIPT, List.of("#area", 0)));
  }

  /** The first round warms up, and is not counted. */
  private static void reportStep(String name, Page page, Object action, Runnable reset) {
    List<Map<?, ?>> rounds = new ArrayList<>();
    for (int round = 0; round <= ROUND_COUNT; round++) {
      reset.run();
      rounds.add((Map<?, ?>) page.evaluate(STEP_SCRIPT, List.of(action, round % 3)));
    }
    rounds.removeFirst();
    System.out.printf(
        "| %s | %s | %s | %s | %s |%n",
        name,
        formatNumber(getSortedValues(rounds, "ms")[ROUND_COUNT / 2]),
        formatNumber(getSortedValues(rounds, "stall")[ROUND_COUNT - 1]),
        formatNumber(getSortedValues(rounds, "kb")[ROUND_COUNT - 1]),
        rounds.getLast().get("said"));
  }

  private static double[] getSortedValues(List<Map<?, ?>> rounds, String key) {
    return rounds.stream()
        .mapToDouble(it -> ((Number) it.get(key)).doubleValue())
        .sorted()
        .toArray();
  }
}
