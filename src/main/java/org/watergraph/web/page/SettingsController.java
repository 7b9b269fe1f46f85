package org.watergraph.web.page;

import io.swagger.v3.oas.annotations.Hidden;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.core.env.Environment;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Serves the page's settings. */
@Hidden
@RestController
@EnableConfigurationProperties(TileSettings.class)
class SettingsController {
  /**
   * @param tileConsentRequired no administrator chose the tile host, so each user must agree to it
   */
  record PageSettings(@Nullable TileSettings tiles, boolean tileConsentRequired) {}

  private final PageSettings settings;

  SettingsController(TileSettings tiles, Environment environment) {
    settings =
        new PageSettings(
            tiles.findOrigin().isPresent() ? tiles : null,
            !environment.containsProperty("watergraph.tiles.url"));
  }

  @GetMapping("/settings.json")
  PageSettings getSettings() {
    return settings;
  }
}
