package org.watergraph.web.limits;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Randomly mutates valid requests: a parameter value, the JSON body, a header, or the raw bytes.
 */
final class RequestFuzzer {
  private static final String RING = "[[-66.2,18.3],[-66.1,18.3],[-66.1,18.4],[-66.2,18.3]]";

  /** A body follows its target after a space. The ids are those that the test adds. */
  private static final List<String> VALID_REQUESTS =
      """
      /api/impact?id=a&limit=5&draw=all&costs=registry
      /api/upstream?id=b&format=csv&names=true
      /api/circle?lng=-66.1&lat=18.39&radius_m=50&explain=true&limit=5&draw=-67,18,-66,19
      /api/circle?lng=-66.1&lat=18.39&radius_deg=0.001&format=geojson&limit=5
      /api/outage?id=a&pipe=a%3Eb&order=true
      /api/isolate?id=b&pipe=a%3Eb&skip=a&open=a&open_pipe=a%3Eb
      /api/path?from=a&to=b&weight=hops&directed=false&all=true
      /api/criticality?kind=pipe&limit=3
      /api/components?limit=3
      /api/segments?order=risk&limit=3&draw=all
      /api/valves?limit=3
      /api/reach?id=a&pipe=a%3Eb
      /api/isolate?id=a&add_valve=a%3Eb&add_valve_at=a
      /api/graph?bbox=-66.11,18.38,-66.10,18.39
      /api/asset?id=a
      /api/pipe?id=a%3Eb
      /api/search?q=hospital&limit=3
      /api/import/1/skipped
      /actuator/health/readiness
      /swagger-ui/index.css
      /api/polygon?limit=3&explain=true {"polygon":RING}
      /api/polygon?limit=3 {"type":"Feature","geometry":{"type":"MultiPolygon","coordinates":[[RING]]}}
      /api/outage?limit=3 {"ids":["a"],"pipes":["a>b"],"shape":{"polygon":RING},"types":["Well"]}
      /api/distances?weight=length {"ids":["a","b"]}
      /api/names {"ids":["a","b"]}
      /api/gremlin {"gremlin":"g.V(x).out().limit(2).values('type')","bindings":{"x":"a"}}
      /api/import {"crs":"EPSG:4326"}
      /api/import/1/check {"crs":"EPSG:4326"}
      """
          .replace("RING", RING)
          .lines()
          .toList();

  private static final List<String> VALUES =
      List.of(
          "",
          " ",
          "0",
          "-0",
          "-1",
          "1.5",
          "90",
          "-90",
          "180",
          "-180",
          "360",
          "1e308",
          "-1e308",
          "1e999",
          "4.9e-324",
          "NaN",
          "Infinity",
          "0x10",
          "2147483648",
          "9".repeat(400),
          "true",
          "null",
          "all",
          "csv",
          "a",
          "\0",
          "\r\nX: y",
          "ñ😀",
          "%s%n",
          "' OR ''='",
          "\"",
          "\\",
          "%",
          "<b>",
          ",,,",
          "1,2,3",
          "0,0,0,0",
          "180,90,-180,90",
          "-1e6,-1e6,1e6,1e6",
          "x".repeat(3000));

  private static final List<String> JSON_VALUES =
      List.of(
          "null",
          "true",
          "0",
          "-1",
          "90",
          "-180",
          "35999",
          "1e999",
          "4.9e-324",
          "9".repeat(2000),
          "\"\"",
          "\"a\"",
          "\"\\ud800\"",
          "\"\\u0000\"",
          "\"Polygon\"",
          "\"polygon\"",
          "\"ids\"",
          "[]",
          "[[]]",
          "[null]",
          "[1,2]",
          "{}",
          "{\"polygon\":{}}",
          RING,
          "[".repeat(400) + "]".repeat(400),
          "[".repeat(5000));

  private static final List<String> HEADERS =
      List.of(
          "Accept: text/html",
          "Accept: application/xml",
          "Accept: ;;/",
          "Accept: */*;q=x",
          "Content-Type: ;",
          "Content-Type: */*",
          "Content-Type: application/json;charset=none",
          "Content-Type: application/json;charset=UTF-16",
          "Content-Type: multipart/form-data",
          "Content-Type: multipart/form-data;boundary=a",
          "Content-Encoding: gzip",
          "Content-Type: application/x-www-form-urlencoded",
          "Content-Length: -1",
          "Content-Length: 99999999999",
          "Transfer-Encoding: chunked",
          "Range: bytes=9-1",
          "Range: bytes=99999999-",
          "If-Modified-Since: x",
          "If-Match: \"",
          "Origin: ::",
          "Host: a",
          "Cookie: =;\"",
          "Authorization: Basic !",
          "Accept-Language: ;q=-",
          "Upgrade: websocket",
          "Expect: x",
          "Access-Control-Request-Method: PUT",
          ": x");

  private static final List<String> METHODS = List.of("GET", "POST", "PUT", "DELETE", "PATCH", "x");
  private static final Pattern VALUE = Pattern.compile("(?<==)[^&]*");
  private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|-?[\\d.]+|\\[[^\\[\\]]*]");

  private final Random random;

  RequestFuzzer(long seed) {
    random = new Random(seed);
  }

  /** Returns a raw request, with one character per byte. */
  String generateRequest() {
    String[] validRequest = pickRandom(VALID_REQUESTS).split(" ", 2);
    String target = validRequest[0];
    String body = validRequest.length > 1 ? validRequest[1] : "";
    String method = body.isEmpty() ? "GET" : "POST";
    String header = "Content-Type: application/json";
    boolean corruptRawRequest = false;
    for (int mutationCount = 1 + random.nextInt(2); mutationCount > 0; mutationCount--) {
      switch (random.nextInt(body.isEmpty() ? 8 : 14)) {
        case 0 -> header = pickRandom(HEADERS);
        case 1 -> method = pickRandom(METHODS);
        case 2 -> corruptRawRequest = true;
        case 3 -> target = corruptBytes(target);
        case 4, 5, 6, 7 ->
            target =
                replaceRandomMatch(VALUE, target, URLEncoder.encode(pickRandom(VALUES), UTF_8));
        case 8, 9 -> body = corruptBytes(body);
        default -> body = replaceRandomMatch(TOKEN, body, pickRandom(JSON_VALUES));
      }
    }
    String request =
        "%s %s HTTP/1.1\r\nHost: localhost\r\n%s\r\nContent-Length: %d\r\n\r\n%s"
            .formatted(method, target, header, body.length(), body);
    return corruptRawRequest ? corruptBytes(request) : request;
  }

  /** Returns whether the headers are terminated and the body length equals Content-Length. */
  static boolean isComplete(String request) {
    String[] parts = request.split("\r\n\r\n", 2);
    return parts.length == 2
        && parts[0].matches("(?s)[!-~]+ [!-~]+ HTTP/1\\.1\r\n.*")
        && parts[0].endsWith("\r\nContent-Length: " + parts[1].length())
        && !parts[0].contains("chunked");
  }

  private String replaceRandomMatch(Pattern pattern, String text, String replacement) {
    List<MatchResult> matches = pattern.matcher(text).results().toList();
    if (matches.isEmpty()) {
      return text;
    }
    MatchResult chosen = pickRandom(matches);
    return text.substring(0, chosen.start()) + replacement + text.substring(chosen.end());
  }

  /** Replaces up to three bytes with up to two random bytes. */
  private String corruptBytes(String text) {
    byte[] noise = new byte[random.nextInt(3)];
    random.nextBytes(noise);
    int offset = random.nextInt(text.length() + 1);
    return text.substring(0, offset)
        + new String(noise, ISO_8859_1)
        + text.substring(Math.min(text.length(), offset + random.nextInt(4)));
  }

  private <T> T pickRandom(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
