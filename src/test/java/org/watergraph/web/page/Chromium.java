package org.watergraph.web.page;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType.LaunchOptions;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A headless browser: the one that {@code CHROMIUM} names, else the one on the path, else the one
 * that Playwright downloads.
 */
public final class Chromium implements AutoCloseable {
  private final Playwright playwright;
  private final Browser browser;

  public Chromium() {
    Optional<Path> installed = findInstalled();
    Map<String, String> environment =
        installed.isPresent() ? Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1") : Map.of();
    playwright = Playwright.create(new Playwright.CreateOptions().setEnv(environment));
    LaunchOptions options = new LaunchOptions().setArgs(List.of("--disable-gpu", "--disable-quic"));
    installed.ifPresent(options::setExecutablePath);
    browser = playwright.chromium().launch(options);
  }

  public PageDriver openDesktopPage(String url) {
    return openPage(url, new Browser.NewContextOptions().setViewportSize(1360, 820));
  }

  public PageDriver openMobilePage(String url) {
    return openPage(
        url,
        new Browser.NewContextOptions()
            .setViewportSize(390, 780)
            .setIsMobile(true)
            .setHasTouch(true));
  }

  public String getVersion() {
    return browser.version();
  }

  private PageDriver openPage(String url, Browser.NewContextOptions options) {
    return new PageDriver(browser.newContext(options.setBaseURL(url).setLocale("en-US")).newPage());
  }

  private static Optional<Path> findInstalled() {
    return Optional.ofNullable(System.getenv("CHROMIUM"))
        .map(Path::of)
        .or(
            () ->
                Pattern.compile(File.pathSeparator)
                    .splitAsStream(System.getenv("PATH"))
                    .map(directory -> Path.of(directory, "chromium"))
                    .filter(Files::isExecutable)
                    .findFirst());
  }

  @Override
  public void close() {
    playwright.close();
  }
}
