server:
  # Room for a few thousand ids in a URL. A connection holds this much while it sends its headers,
  # which is why there can be no more of them.
  max-http-request-header-size: 64KB
  tomcat:
    max-connections: 1000
    use-relative-redirects: true
    max-parameter-count: 20000
    # A client that neither sends nor reads for this long is dropped.
    connection-timeout: 20s
    keep-alive-timeout: 75s
    # A client sees the rejection of its body only if it can finish sending it.
    max-swallow-size: 64MB
    # More than all the queues of web.limits can hold, so that some are left for small questions.
    threads:
      max: 400
  servlet:
    session:
      # For a login that is under way. One that succeeds is given longer.
      timeout: 10m
      tracking-modes: cookie
      cookie:
        name: WATERGRAPH_SESSION
        same-site: lax

spring:
  lifecycle:
    timeout-per-shutdown-phase: 8s
  jackson:
    factory:
      constraints:
        read:
          max-token-count: 600000
  mvc:
    publish-request-handled-events: false
    formcontent:
      filter:
        enabled: false
  servlet:
    encoding:
      enabled: false
  security:
    filter:
      dispatcher-types: request

management:
  endpoints:
    web:
      exposure:
        include: health, prometheus
  health:
    ping:
      enabled: false
    ssl:
      enabled: false
    # It would measure the working directory, which need not hold the registry.
    diskspace:
      enabled: false
  endpoint:
    health:
      show-components: always
      group:
        liveness:
          include: livenessState
          show-components: never
        readiness:
          show-components: never

logging:
  pattern:
    console: "%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %-5level %replace(%msg){'\\p{Cntrl}', ' '}%n%ex"
  level:
    root: warn
    org.watergraph: info
    org.watergraph.WaterGraph: warn
    # A client's mistake is told to the client, and counted in the metrics.
    org.springframework.web: error
    org.springframework.boot.webmvc: error
    org.springdoc: error
