package org.watergraph.geo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CoordinateParserTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "18.4655, -66.1057",
        "18.4655,-66.1057",
        " (18.4655 −66.1057) ",
        "18.4655\t-66.1057",
        "+18.4655; -66.1057",
        "18,4655; -66,1057",
        "18,4655 -66,1057",
        "18.4655° N, 66.1057° W",
        "18.4655N 66.1057W",
        "18.4655n66.1057w",
        "N18.4655 W66.1057",
        "N 18.4655 W 66.1057",
        "66.1057 O 18.4655 N",
        "18°27'55.8\"N 66°06'20.5\"W",
        "18º 27′ 55.8″ N, 66º 6′ 20.5″ W",
        "18°27'56''N 66°6'21''W",
        "18°27'55.8\", -66°06'20.5\"",
        "18 27 55.8 N 66 6 20.5 W",
        "18 27 56 N 66 06 21 W",
        "18:27:55.8N 66:06:20.5W",
        "N 18° 27.93' W 066° 06.342'",
        "N18 27.93 W66 06.342",
        "lat: 18.4655, lng: -66.1057",
        "Longitude=-66.1057 Latitude=18.4655",
        "{\"lat\": 18.4655, \"lng\": -66.1057}",
        "POINT(-66.1057 18.4655)",
        "[-66.1057, 18.4655]",
        "geo:18.4655,-66.1057?z=17",
        "https://maps.example/maps/@18.4655,-66.1057,17z",
        "https://maps.example/place/@18.1,-66.2,9z/data=!3d18.4655!4d-66.1057",
        "https://maps.example/?q=18.4655%2C-66.1057",
        "https://maps.example/#map=17/18.4655/-66.1057",
        "https://maps.example/?mlat=18.4655&mlon=-66.1057#map=9/18.1/-66.2"
      })
  void parsesUsualNotations(String text) {
    assertThat(CoordinateParser.parseReadings(text)).isNotEmpty();
    Coordinate location = CoordinateParser.parseReadings(text).getFirst();
    assertThat(location.lat()).isCloseTo(18.4655, within(2e-4));
    assertThat(location.lng()).isCloseTo(-66.1057, within(2e-4));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "12 34",
        "50 N 100 W",
        "18.4655",
        "18,4655",
        "V-12.5",
        "12.5-13",
        "95.1, 96.2",
        "18.4 N 66.1 N",
        "18°61'N 66°W",
        "512345.6, 2045678.9",
        "10.1.2.3",
        "https://maps.example/"
      })
  void rejectsOtherText(String text) {
    assertThat(CoordinateParser.parseReadings(text)).isEmpty();
  }

  @Test
  void returnsBothOrdersOnlyIfBothAreValid() {
    assertThat(CoordinateParser.parseReadings("1.5, 2.5"))
        .containsExactly(new Coordinate(2.5, 1.5), new Coordinate(1.5, 2.5));
    assertThat(CoordinateParser.parseReadings("146.8, -19.1"))
        .containsExactly(new Coordinate(146.8, -19.1));
  }
}
