management:
  endpoint:
    health:
      probes:
        enabled: true
      group:
        readiness:
          include: readinessState, graph

logging:
  level:
    org.flywaydb: error
    com.zaxxer.hikari: error
    # The command says why a start failed, in a sentence.
    org.springframework.boot.SpringApplication: "off"
    org.springframework.boot.diagnostics: "off"
    org.springframework.boot.web.server.servlet.context: error
    org.springframework.boot.tomcat.TomcatStarter: "off"
