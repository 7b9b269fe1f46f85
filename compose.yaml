# WaterGraph on DSE and Db2, with the demo: podman compose up
# Starting it accepts the licences of DataStax Enterprise and of Db2 Community Edition.
# It needs x86-64 and about 12 GB of memory; docker/compose.light.yaml needs neither.
services:
  app:
    build:
      context: .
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
      WATERGRAPH_STORE: dse
      WATERGRAPH_MIRROR: ${WATERGRAPH_MIRROR:-auto}
      GEOHASH_PRECISION: ${GEOHASH_PRECISION:-5}
      RESEED: ${RESEED:-0}
      SPRING_CASSANDRA_CONTACT_POINTS: my-dse:9042
      SPRING_DATASOURCE_URL: jdbc:db2://db2:50000/WATER
      SPRING_DATASOURCE_USERNAME: db2inst1
      SPRING_DATASOURCE_PASSWORD: ${DB2_PASSWORD:-watergraph}
      WATERGRAPH_REGISTRY_OWNED: "true"
      WATERGRAPH_REGISTRY_DEMO: "true"
      WAIT_FOR: db2:50000 my-dse:9042
      JAVA_OPTS: ${JAVA_OPTS:--Xmx1g}
    volumes:
      # The backups that a replace writes must persist after the container is removed.
      - data:/data
    depends_on: [my-dse, db2]
    healthcheck:
      test: ["CMD", "bash", "/app/entrypoint.sh", "ready"]
      interval: 10s
      timeout: 10s
      start_period: 20m
    restart: on-failure:3
    stop_grace_period: 40s
    networks: [dse-net]

  my-dse:
    image: docker.io/datastax/dse-server:6.9.18
    container_name: my-dse
    # Enables the Graph and Search workloads.
    command: ["-g", "-s"]
    environment:
      DS_LICENSE: accept
      JVM_EXTRA_OPTS: -Xms3g -Xmx3g
    volumes:
      - dse:/var/lib/cassandra
    healthcheck:
      test: ["CMD-SHELL", "cqlsh -e 'SELECT now() FROM system.local'"]
      interval: 15s
      timeout: 15s
      start_period: 10m
    stop_grace_period: 2m
    networks: [dse-net]

  db2:
    image: icr.io/db2_community/db2:12.1.5.0
    # Required by IBM: the instance sets kernel parameters and locks memory.
    privileged: true
    environment:
      LICENSE: accept
      DBNAME: WATER
      DB2INST1_PASSWORD: ${DB2_PASSWORD:-watergraph}
      ARCHIVE_LOGS: "false"
      AUTOCONFIG: "false"
    volumes:
      # Podman mounts a named volume nosuid, and Db2 has setuid programs there (SQL1042C).
      - db2:/database:suid,dev,exec
    healthcheck:
      test: ["CMD", "su", "-", "db2inst1", "-c", "db2 connect to WATER"]
      interval: 15s
      timeout: 30s
      start_period: 15m
    stop_grace_period: 2m
    networks: [dse-net]

  # podman compose --profile studio up, then connect Studio to the host my-dse.
  studio:
    image: docker.io/datastax/dse-studio:6.8.32
    profiles: [studio]
    ports:
      - "127.0.0.1:9091:9091"
    environment:
      DS_LICENSE: accept
    volumes:
      - studio:/var/lib/datastax-studio
    depends_on: [my-dse]
    networks: [dse-net]

networks:
  dse-net:
    name: dse-net

volumes:
  data:
  dse:
  db2:
  studio:
