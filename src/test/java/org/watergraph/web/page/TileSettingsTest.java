package org.watergraph.web.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.mock.env.MockEnvironment;

class TileSettingsTest {
  @ParameterizedTest
  @CsvSource({
    "https://tiles.example.org/{z}/{x}/{y}.png?key=1, https://tiles.example.org",
    "https://{s}.example.org/base/{z}/{y}/{x}, https://*.example.org",
    "http://127.0.0.1:9000/{z}/{x}/{y}.png, http://127.0.0.1:9000"
  })
  void derivesOriginFromUrl(String url, String origin) {
    assertThat(new TileSettings(url, "").findOrigin()).contains(origin);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "off", "OFF", "false"})
  void disablesTiles(String url) {
    assertThat(
            new SettingsController(new TileSettings(url, ""), new MockEnvironment())
                .getSettings()
                .tiles())
        .isNull();
  }

  @Test
  void requiresConsentUnlessTheUrlIsConfigured() {
    TileSettings tiles = new TileSettings("https://tile.openstreetmap.org/{z}/{x}/{y}.png", "");
    MockEnvironment environment = new MockEnvironment();
    assertThat(new SettingsController(tiles, environment).getSettings().tileConsentRequired())
        .isTrue();

    environment.setProperty("watergraph.tiles.url", tiles.url());
    assertThat(new SettingsController(tiles, environment).getSettings().tileConsentRequired())
        .isFalse();
  }

  @Test
  void rejectsInvalidUrlTemplate() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new TileSettings("tiles.example.org", ""))
        .withMessageContaining("watergraph.tiles.url");
  }
}
