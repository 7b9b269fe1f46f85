package org.watergraph.web.page;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Drives the page through its visible text and through map coordinates. */
public final class PageDriver implements AutoCloseable {
  private static final int TIMEOUT_MS = 60_000;

  /** Coordinates in GeoJSON order. */
  record LngLat(double lng, double lat) {}

  private record Pixel(double x, double y) {}

  private final Page page;
  private final List<String> browserErrors = new ArrayList<>();

  PageDriver(Page page) {
    this.page = page;
    page.setDefaultTimeout(TIMEOUT_MS);
    PlaywrightAssertions.setDefaultAssertionTimeout(TIMEOUT_MS);
    page.onPageError(browserErrors::add);
    page.onConsoleMessage(
        message -> {
          if (message.type().equals("error")) {
            browserErrors.add(message.text());
          }
        });
  }

  public Page getPage() {
    return page;
  }

  /** Returns uncaught errors, failed requests and content security policy violations. */
  public List<String> getBrowserErrors() {
    return browserErrors;
  }

  /** Opens {@code url} with a full page load. */
  public void openUrl(String url) {
    page.navigate("about:blank");
    page.navigate(url);
    waitUntilIdle();
  }

  /** Waits until no request or animation is in progress. */
  public void waitUntilIdle() {
    assertThat(page.locator("[aria-busy=true]")).hasCount(0);
  }

  void assertContainsText(String selector, String text) {
    assertThat(page.locator(selector)).containsText(text);
  }

  void assertHeadline(String text) {
    assertThat(page.locator(".headline")).hasText(text);
  }

  Locator findButton(String name) {
    return page.getByRole(
        AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  void clickButton(String name) {
    findButton(name).click();
  }

  void expandAllDetails() {
    Locator collapsed = page.locator("#result details:not([open]) > summary");
    while (collapsed.count() > 0) {
      collapsed.first().click();
    }
  }

  void submitSearch(String text) {
    page.getByRole(AriaRole.COMBOBOX).fill(text);
    page.keyboard().press("Enter");
  }

  void clickMap(LngLat... positions) {
    for (LngLat position : positions) {
      Pixel pixel = projectWhenIdle(position);
      page.mouse().click(pixel.x(), pixel.y());
    }
  }

  void doubleClickMap(LngLat position) {
    Pixel pixel = projectWhenIdle(position);
    page.mouse().dblclick(pixel.x(), pixel.y());
  }

  /** Clicks the map while a result is loading. */
  void clickWithoutWaiting(LngLat position) {
    Pixel pixel = projectToPixel(position);
    page.mouse().click(pixel.x(), pixel.y());
  }

  void tapMap(LngLat position) {
    Pixel pixel = projectWhenIdle(position);
    page.touchscreen().tap(pixel.x(), pixel.y());
  }

  void dragOnMap(LngLat from, LngLat to) {
    Pixel start = projectWhenIdle(from);
    Pixel end = projectWhenIdle(to);
    page.mouse().move(start.x(), start.y());
    page.mouse().down();
    page.mouse().move(end.x(), end.y(), new Mouse.MoveOptions().setSteps(4));
    page.mouse().up();
  }

  /** Drops files, given by name and content, on the map. */
  void dropFiles(Map<String, String> files) {
    page.evaluate(
        """
        (files) => {
          const dataTransfer = new DataTransfer();
          for (const name in files) dataTransfer.items.add(new File([files[name]], name));
          const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
          document.getElementById("map").dispatchEvent(drop);
        }""",
        files);
  }

  String downloadFile(String button) throws IOException {
    return Files.readString(page.waitForDownload(() -> clickButton(button)).path());
  }

  long countPrintedPages(String paperFormat) {
    String pdf = new String(page.pdf(new Page.PdfOptions().setFormat(paperFormat)), ISO_8859_1);
    return Pattern.compile("/Type /Page\\b").matcher(pdf).results().count();
  }

  /** Returns the color of the result canvas at {@code position}, as {@code #rrggbbaa}. */
  String getColorAt(LngLat position) {
    Pixel pixel = projectWhenIdle(position);
    return (String)
        page.evaluate(
            """
            ([x, y]) => {
              const canvas = document.getElementById("overlay-canvas");
              const { left, top } = canvas.getBoundingClientRect();
              const { data } = canvas.getContext("2d").getImageData(x - left, y - top, 1, 1);
              return "#" + [...data].map((byte) => byte.toString(16).padStart(2, "0")).join("");
            }""",
            List.of(pixel.x(), pixel.y()));
  }

  private Pixel projectWhenIdle(LngLat position) {
    waitUntilIdle();
    return projectToPixel(position);
  }

  private Pixel projectToPixel(LngLat position) {
    List<?> pixel =
        (List<?>)
            page.evaluate(
                """
                async ([lng, lat]) => {
                  const { map } = await import("/map/map.js");
                  const { left, top } = map.getContainer().getBoundingClientRect();
                  const { x, y } = map.latLngToContainerPoint([lat, lng]);
                  return [left + x, top + y];
                }""",
                List.of(position.lng(), position.lat()));
    return new Pixel(((Number) pixel.get(0)).doubleValue(), ((Number) pixel.get(1)).doubleValue());
  }

  @Override
  public void close() {
    page.context().close();
  }
}
