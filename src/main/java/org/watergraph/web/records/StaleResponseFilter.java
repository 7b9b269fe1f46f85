package org.watergraph.web.records;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;
import org.watergraph.sync.ReplicationService;

/** Adds a header to every response, in any format, while replication has a permanent error. */
@Component
class StaleResponseFilter extends OncePerRequestFilter {
  private final ReplicationService replication;

  StaleResponseFilter(ReplicationService replication) {
    this.replication = replication;
  }

  @Override
  protected void doFilterInternal(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws ServletException, IOException {
    if (replication.getPermanentFailure().isPresent()) {
      response.setHeader("WaterGraph-Stale", "true");
    }
    chain.doFilter(request, response);
  }
}
