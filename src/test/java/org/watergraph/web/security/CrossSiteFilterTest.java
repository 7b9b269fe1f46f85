package org.watergraph.web.security;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.mock.web.MockFilterChain;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;

class CrossSiteFilterTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          127.0.0.1          | GET /api/status | Host=LocalHost:9000                       | 200
          127.0.0.1          | GET /api/status | Host=[::1]:8200                           | 200
          127.0.0.1          | GET /api/status | Host=other.example                        | 403
          127.0.0.1          | GET /api/status | Host=127.0.0.1.other.example              | 403
          127.0.0.1          | GET /api/status | Host=localhost.other.example              | 403
          127.0.0.1 token=a  | GET /           | Host=other.example                        | 403
          0.0.0.0 login=none | GET /api/status | Host=localhost:8200                       | 200
          0.0.0.0 login=none | GET /api/status | Host=other.example                        | 403
          0.0.0.0 login=none | GET /actuator/health/readiness | Host=192.0.2.7             | 200
          0.0.0.0 login=none | POST /api/import | Host=localhost Origin=http://other.example | 403
          0.0.0.0            | GET /api/status | Host=gis                                  | 200
          0.0.0.0            | POST /api/import | Host=gis Origin=https://gis              | 200
          0.0.0.0            | POST /api/import | Host=gis Origin=https://other.example    | 403
          0.0.0.0 hosts=gis  | GET /api/status | Host=other.example                        | 403
          ::1 hosts=a,gis:84 | POST /api/import | Host=localhost Origin=https://gis:84     | 200
          ::1 hosts=a,gis:84 | POST /api/import | Host=localhost Origin=https://gis:85     | 403
          ::1 hosts=a,gis:84 | GET /           | Host=gis:84                               | 200
          127.0.0.1          | GET /gremlin    | Host=localhost:1 Origin=http://localhost:1 | 200
          127.0.0.1          | GET /gremlin    | Host=localhost:1 Origin=http://localhost:2 | 403
          127.0.0.1          | POST /api/import | Host=localhost Origin=null               | 403
          127.0.0.1          | POST /api/import | Sec-Fetch-Site=same-origin               | 200
          127.0.0.1          | POST /api/import | Sec-Fetch-Site=same-site                 | 403
          127.0.0.1          | POST /api/import | Sec-Fetch-Site=cross-site Sec-Fetch-Dest=document | 403
          127.0.0.1          | GET /api/impact | Sec-Fetch-Site=cross-site Sec-Fetch-Dest=script   | 403
          127.0.0.1          | GET /           | Sec-Fetch-Site=cross-site Sec-Fetch-Dest=document | 200
          """)
  void allowsOnlySameSiteRequests(String settings, String requestLine, String headers, int status)
      throws Exception {
    MockFilterChain chain = new MockFilterChain();
    assertThat(filterRequest(settings, requestLine, headers, chain).getStatus()).isEqualTo(status);
    assertThat(chain.getRequest() != null).isEqualTo(status == 200);
  }

  @Test
  void allowsOnlyTilesAsCrossOriginContent() throws Exception {
    MockHttpServletResponse page =
        filterRequest("::1", "GET /", "Host=localhost", new MockFilterChain());
    assertThat(page.getHeader("Content-Security-Policy"))
        .isEqualTo(
            "default-src 'self'; img-src 'self' data: https://tiles.example; object-src 'none';"
                + " base-uri 'none'; form-action 'self'; frame-ancestors 'none'");
  }

  private static MockHttpServletResponse filterRequest(
      String settings, String requestLine, String headers, MockFilterChain chain) throws Exception {
    String[] tokens = requestLine.split(" ", 2);
    MockHttpServletRequest request = new MockHttpServletRequest(tokens[0], tokens[1]);
    request.setServletPath(tokens[1]);
    for (String header : headers.split(" ", -1)) {
      request.addHeader(header.split("=", 2)[0], header.split("=", 2)[1]);
    }
    MockHttpServletResponse response = new MockHttpServletResponse();
    new CrossSiteFilter(
            AccessPolicyTest.parsePolicy(settings), Optional.of("https://tiles.example"))
        .doFilter(request, response, chain);
    return response;
  }
}
