package org.watergraph.web;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The OpenAPI document describes the requests that are bound and the responses that are sent. */
class OpenApiSchemaTest extends AbstractServerTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          impact?id=TP-1&draw=all                                  |
          upstream?id=SC-2                                         |
          circle?lng=-66.1&lat=18.39&radius_deg=0.06&explain=true  |
          polygon                 | {"polygon": [[-66.4, 18.3], [-66.1, 18.3], [-66.2, 18.5]]}
          outage?id=P-1&order=true&draw=all                        |
          outage                  | {"pipes": ["L-3"], "except_types": []}
          isolate?pipe=L-17&open=V-1&open=V-2&draw=all             |
          isolate?pipe=L-17&duration_h=2&chart=true                |
          simulate                | {"duration_h": 2, "series": true, "pressure_map": "all"}
          model?start_h=1                                          |
          normal?id=TK-1                                           |
          path?from=TP-1&to=SC-2                                   |
          distances               | {"ids": ["TP-2", "TK-4"]}
          criticality                                              |
          criticality?kind=pipe                                    |
          segments?draw=all                                        |
          valves?draw=all                                          |
          valve-sites?count=20&draw=all                            |
          reach?id=TK-1&draw=all                                   |
          reach?pipe=L-17&rows=customers                           |
          components                                               |
          nearest?lng=-66.1&lat=18.4                               |
          outage?id=P-1&rows=customers                             |
          impact?id=TP-1&rows=customers                            |
          isolate?pipe=L-17&rows=customers                         |
          search?q=a                                               |
          names                   | {"ids": ["TP-1"]}
          status                                                   |
          """)
  void describesEveryFieldOfRequestAndResponse(String target, String body) {
    JsonNode document = get("/v3/api-docs").parseJson();
    JsonNode operation =
        document
            .get("paths")
            .get("/api/" + target.replaceAll("\\?.*", ""))
            .get(body == null ? "get" : "post");
    var reply = body == null ? get("/api/" + target) : post("/api/" + target, body);
    assertThat(reply.status()).isEqualTo(200);
    String schemaPath = "/content/application~1json/schema";
    assertConforms(
        reply.parseJson(), operation.at("/responses/200" + schemaPath), document, "response");
    if (body != null) {
      JsonNode request = JsonMapper.shared().readTree(body);
      assertConforms(request, operation.at("/requestBody" + schemaPath), document, "request");
    }
  }

  @Test
  void describesParametersAsTheyAreBound() {
    JsonNode parameters = get("/v3/api-docs").parseJson().at("/paths/~1api~1circle/get/parameters");
    assertThat(
            parameters
                .valueStream()
                .map(
                    each ->
                        each.get("name").asString()
                            + (each.path("required").asBoolean(false) ? " required " : " ")
                            + each.at("/schema/type").asString()
                            + each.at("/schema/enum")))
        .containsExactly(
            "lng required number",
            "lat required number",
            "radius_m number",
            "radius_deg number",
            "explain boolean",
            "limit integer",
            "format string[\"json\",\"csv\",\"geojson\"]",
            "names boolean",
            "draw string",
            "rows string[\"all\",\"customers\"]",
            "reason array");
  }

  private static void assertConforms(
      JsonNode value, JsonNode schema, JsonNode document, String path) {
    assertThat(schema.isMissingNode()).as("%s has no schema", path).isFalse();
    if (schema.has("$ref")) {
      assertConforms(
          value, document.at(schema.get("$ref").asString().substring(1)), document, path);
    } else if (value.isObject()) {
      for (String name : value.propertyNames()) {
        JsonNode field =
            schema.has("properties")
                ? schema.get("properties").path(name)
                : schema.path("additionalProperties");
        assertConforms(value.get(name), field, document, path + "." + name);
      }
    } else if (value.isArray()) {
      value.forEach(item -> assertConforms(item, schema.path("items"), document, path + "[]"));
    } else {
      String expectedType =
          switch (value.getNodeType()) {
            case NUMBER -> value.isIntegralNumber() ? "integer|number" : "number";
            case STRING -> "string";
            case BOOLEAN -> "boolean";
            default -> "null";
          };
      assertThat(schema.path("type").toString()).as(path).containsPattern(expectedType);
    }
  }
}
