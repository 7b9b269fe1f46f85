# WaterGraph on Apache Cassandra and the embedded registry, on x86-64 or Arm, in about 3 GB:
# podman compose -f docker/compose.light.yaml up
services:
  app:
    build:
      context: ..
      dockerfile: docker/Containerfile
    image: localhost/watergraph:0.1.0
    ports:
      - "127.0.0.1:8200:8200"
    environment:
      # "none" is safe only because the port is published on loopback. A credential needs "required".
      WATERGRAPH_LOGIN: ${WATERGRAPH_LOGIN:-none}
      WATERGRAPH_PASSWORD: ${WATERGRAPH_PASSWORD:-}
      WATERGRAPH_TOKEN: ${WATERGRAPH_TOKEN:-}
      WATERGRAPH_OPERATE_PASSWORD: ${WATERGRAPH_OPERATE_PASSWORD:-}
      WATERGRAPH_OPERATE_TOKEN: ${WATERGRAPH_OPERATE_TOKEN:-}
      WATERGRAPH_IMPORT_PASSWORD: ${WATERGRAPH_IMPORT_PASSWORD:-}
      WATERGRAPH_IMPORT_TOKEN: ${WATERGRAPH_IMPORT_TOKEN:-}
      # Incidents and field state, on the volume. Several instances would need one Db2 database.
      WATERGRAPH_OPERATIONS_URL: jdbc:sqlite:/data/operations.db
      WATERGRAPH_STORE: cassandra
      WATERGRAPH_MIRROR: ${WATERGRAPH_MIRROR:-auto}
      GEOHASH_PRECISION: ${GEOHASH_PRECISION:-5}
      RESEED: ${RESEED:-0}
      SPRING_CASSANDRA_CONTACT_POINTS: cassandra:9042
      WAIT_FOR: cassandra:9042
      JAVA_OPTS: ${JAVA_OPTS:--Xmx1g}
    volumes:
      - watergraph-registry:/data
    depends_on: [cassandra]
    healthcheck:
      test: ["CMD", "bash", "/app/entrypoint.sh", "ready"]
      interval: 10s
      timeout: 10s
      start_period: 10m
    restart: on-failure:3
    stop_grace_period: 40s

  cassandra:
    image: docker.io/library/cassandra:5.0.8
    # Materialized views are off by default, and the image has no variable for them.
    entrypoint: ["bash", "-c"]
    command:
      - >-
        sed -i 's/^materialized_views_enabled:.*/materialized_views_enabled: true/' /etc/cassandra/cassandra.yaml
        && exec docker-entrypoint.sh cassandra -f
    environment:
      MAX_HEAP_SIZE: 1G
      HEAP_NEWSIZE: 256M
    volumes:
      - watergraph-cassandra:/var/lib/cassandra
    healthcheck:
      test: ["CMD-SHELL", "cqlsh -e 'SELECT now() FROM system.local'"]
      interval: 10s
      timeout: 15s
      start_period: 5m
    stop_grace_period: 1m

volumes:
  watergraph-registry:
  watergraph-cassandra:
