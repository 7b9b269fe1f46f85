-- The same statements run on SQLite and Db2. Times are milliseconds since 1970, in UTC.

-- Every write transaction first increments data_version, which serializes the writers.
CREATE TABLE OPERATIONS_STATE (
  schema_version INTEGER NOT NULL,
  data_version   BIGINT NOT NULL
);

CREATE TABLE INCIDENT (
  incident_id BIGINT NOT NULL PRIMARY KEY,
  finished_ms BIGINT,
  document    CLOB(268435456) NOT NULL
);
CREATE INDEX INCIDENT_FINISHED ON INCIDENT (finished_ms);

CREATE TABLE INCIDENT_LOG (
  incident_id     BIGINT NOT NULL,
  entry_number    INTEGER NOT NULL,
  data_version    BIGINT NOT NULL,
  at_ms           BIGINT NOT NULL,
  user_name       VARCHAR(400) NOT NULL,
  self_declared   SMALLINT NOT NULL,
  item_kind       VARCHAR(8) NOT NULL,
  item_id         VARCHAR(255) NOT NULL,
  item_action     VARCHAR(16) NOT NULL,
  normally_closed SMALLINT NOT NULL,
  voided_number   INTEGER NOT NULL,
  note            VARCHAR(2800),
  request_key     VARCHAR(400),
  PRIMARY KEY (incident_id, entry_number)
);
CREATE INDEX INCIDENT_LOG_ITEM ON INCIDENT_LOG (item_id);
CREATE INDEX INCIDENT_LOG_AT ON INCIDENT_LOG (at_ms);

-- The elements that have field state. The state itself is derived from the log.
CREATE TABLE FIELD_STATE (
  item_kind VARCHAR(8) NOT NULL,
  item_id   VARCHAR(255) NOT NULL,
  PRIMARY KEY (item_kind, item_id)
);

-- The report of a finished incident, which later changes to the network must not alter.
CREATE TABLE INCIDENT_REPORT (
  incident_id BIGINT NOT NULL PRIMARY KEY,
  start_ms    BIGINT NOT NULL,
  end_ms      BIGINT NOT NULL,
  document    CLOB(268435456) NOT NULL
);

INSERT INTO OPERATIONS_STATE VALUES (1, 0);
