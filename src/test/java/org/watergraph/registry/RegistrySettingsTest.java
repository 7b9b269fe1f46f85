package org.watergraph.registry;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.watergraph.registry.schema.RegistrySettings;

class RegistrySettingsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jdbc:db2://db.example:50000/WATER | jdbc:db2://db.example:50000/WATER
          jdbc:db2://db.example:50000/WATER:user=a;password=se@cret; | jdbc:db2://db.example:50000/WATER
          jdbc:db2://db.example/W:password=secret;currentSchema=GIS; | jdbc:db2://db.example/W, schema GIS
          jdbc:db2://a:secret@db.example/WATER | jdbc:db2://db.example/WATER
          jdbc:derby:memory:water;password=secret | jdbc:derby:memory:water
          jdbc:sqlite:/srv/a/../registry.db?password=secret | /srv/registry.db
          """)
  void omitsCredentialsFromTheLocation(String url, String expected) {
    assertThat(
            new RegistrySettings(RegistrySettings.createPoolConfig(url), true, true)
                .describeLocation())
        .isEqualTo(expected);
  }
}
