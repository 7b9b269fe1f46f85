server:
  address: 127.0.0.1
  port: 8200
  tomcat:
    max-keep-alive-requests: -1

spring:
  application:
    name: watergraph
  config:
    import:
      - optional:classpath:settings/registry.yaml
      - optional:classpath:settings/cluster.yaml
      - optional:classpath:settings/operations.yaml
      - optional:classpath:settings/import.yaml
  main:
    banner-mode: "off"
  jackson:
    property-naming-strategy: SNAKE_CASE
    default-property-inclusion: non_null
    deserialization:
      fail-on-unknown-properties: true

springdoc:
  default-produces-media-type: application/json

watergraph:
  store: memory
  precision: ${GEOHASH_PRECISION:5}
