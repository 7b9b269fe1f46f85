package org.watergraph.web.response;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class JsonWriterTest {
  @Test
  void roundTripsNumbersAndStringsThroughJackson() {
    Random random = new Random(1);
    List<Double> numbers =
        new ArrayList<>(
            List.of(
                0.0,
                1e-7,
                -1e-8,
                99_999_999.9999999,
                1e8,
                3e15,
                9.3e18,
                Double.MAX_VALUE,
                Double.MIN_VALUE));
    List<String> texts = new ArrayList<>(List.of("", "x".repeat(200_000), "💧"));
    for (int i = 0; i < 20_000; i++) {
      double scale = Math.pow(10, random.nextInt(10));
      numbers.add(
          i % 4 == 0
              ? random.nextDouble(-180, 180)
              : Math.rint(random.nextDouble(-999, 999) * scale) / scale);
      texts.add(createRandomString(random));
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    JsonWriter json = new JsonWriter(bytes).startObject().writeName("numbers").startArray();
    numbers.forEach(json::writeValue);
    json.endArray().writeName("a \"text\"").startArray();
    texts.forEach(json::writeValue);
    json.endArray()
        .writeName("empty")
        .startObject()
        .endObject()
        .writeName("unknown")
        .writeValue(Double.NaN)
        .endObject()
        .finishDocument(length -> {});

    JsonNode parsed = JsonMapper.shared().readTree(bytes.toByteArray());
    assertThat(parsed.get("numbers").valueStream().map(JsonNode::asDouble).toList())
        .isEqualTo(numbers);
    assertThat(parsed.get("a \"text\"").valueStream().map(JsonNode::stringValue).toList())
        .isEqualTo(texts);
    assertThat(parsed.get("unknown").isNull()).isTrue();
  }

  @Test
  void roundTripsUtf8SlicesOfSharedBuffer() {
    Random random = new Random(2);
    List<String> ids =
        Stream.generate(
                () ->
                    "x".repeat(random.nextInt(40))
                        + (random.nextInt(3) == 0 ? createRandomString(random) : ""))
            .limit(20_000)
            .toList();
    byte[] page = String.join("", ids).getBytes(StandardCharsets.UTF_8);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    JsonWriter json = new JsonWriter(bytes).startArray();
    int from = 0;
    for (String id : ids) {
      int to = from + id.getBytes(StandardCharsets.UTF_8).length;
      json.acceptUtf8(page, from, to);
      from = to;
    }
    json.endArray().finishDocument(length -> {});
    assertThat(
            JsonMapper.shared()
                .readTree(bytes.toByteArray())
                .valueStream()
                .map(JsonNode::stringValue))
        .isEqualTo(ids);
  }

  @Test
  void reportsLengthOfSmallDocument() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    AtomicInteger length = new AtomicInteger();
    new JsonWriter(bytes)
        .startArray()
        .writeValue(3_735_000.0)
        .writeValue(-66.05)
        .writeValue(true)
        .endArray()
        .finishDocument(length::set);
    assertThat(bytes.toString(StandardCharsets.UTF_8))
        .isEqualTo("[3735000,-66.05,true]")
        .hasSize(length.get());
  }

  private static String createRandomString(Random random) {
    return random
        .ints(random.nextInt(12), 0, 400)
        .mapToObj(Character::toString)
        .collect(Collectors.joining());
  }
}
