package org.watergraph.web.page;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The tile server of the base map.
 *
 * @param url a Leaflet tile template; empty or {@code off} for no tiles
 * @param attribution the attribution that the tile provider requires, as HTML
 */
@ConfigurationProperties("watergraph.tiles")
public record TileSettings(
    @DefaultValue("https://tile.openstreetmap.org/{z}/{x}/{y}.png") String url,
    @DefaultValue(
            "© <a href=\"https://www.openstreetmap.org/copyright\">OpenStreetMap</a> contributors")
        String attribution) {

  private static final Pattern TEMPLATE =
      Pattern.compile("(https?://(?:\\{s}\\.)?[\\w.-]+(?::\\d+)?)/.*\\{z}.*");

  /** YAML reads a bare {@code off} as {@code false}. */
  private static final Pattern OFF = Pattern.compile("|off|false", Pattern.CASE_INSENSITIVE);

  public TileSettings {
    if (!OFF.matcher(url).matches() && !TEMPLATE.matcher(url).matches()) {
      throw new IllegalArgumentException(
          "watergraph.tiles.url must be off, or like https://tiles.example.org/{z}/{x}/{y}.png");
    }
  }

  /** Returns the tile origin as a Content-Security-Policy source, or empty if tiles are off. */
  public Optional<String> findOrigin() {
    Matcher template = TEMPLATE.matcher(url);
    return template.matches()
        ? Optional.of(template.group(1).replace("{s}", "*"))
        : Optional.empty();
  }
}
