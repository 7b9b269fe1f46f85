package org.watergraph;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Pins the Java names that users store or read: they become JSON fields and values, table names,
 * settings and health components. A name may be added, but never changed.
 */
class ExternalNamesTest {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          store.cassandra.GraphState,        position provenance precision seed totals target stamp schemaVersion
          store.cassandra.GraphState$Totals, assets pipes supplies extent
          replication.ReplicationPosition,   registry generation version
          geo.BoundingBox,                   west south east north
          model.Provenance,                  direction schematic
          sync.ProjectionJsonCodec$Header,   position provenance
          model.Asset,                       id type lng lat criticality cost health demandLps closed
          model.Pipe,                        id from to twoWay closed lengthM diameterMm geometry
          ingest.report.ImportReport,        ok merge replace skipped errors warnings files counts problems
          ingest.report.ImportReport$Network, assets pipes history types direction schematic extent pieces unfed precision
          ingest.report.ImportReport$Changes, added updated
          ingest.report.ImportReport$Count,  assets pipes
          ingest.report.ImportReport$File,   name holds rows crs columns types
          ingest.report.ImportIssue,         severity kind message
          """)
  void keepsRecordComponents(String className, String expected) throws ClassNotFoundException {
    assertThat(loadClass(className).getRecordComponents())
        .extracting(RecordComponent::getName)
        .contains(expected.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          model.FlowDirectionSource,      GIVEN HYDRAULIC ESTIMATED
          registry.schema.RecordTable,    ASSET_DETAIL ASSET_FEEDS ASSET_HISTORY
          registry.jdbc.ChangeLog,        GRAPH_CHANGE NAME_CHANGE
          ingest.report.ImportIssue$Kind, UNREADABLE_ROW DUPLICATE_ID MISSING_ASSET MISSING_PIPE ARROWS NO_SOURCE COORDINATES
          ingest.report.ImportIssue$Kind, HYDRAULICS VALVE_TYPE PIECE UNFED NEAR_MISS FAR_APART LEFT_OUT READING
          """)
  void keepsEnumConstants(String className, String expected) throws ClassNotFoundException {
    assertThat(loadClass(className).getEnumConstants())
        .extracting(constant -> ((Enum<?>) constant).name())
        .contains(expected.split(" "));
  }

  @ParameterizedTest
  @CsvSource({
    "ApplicationConfiguration, graph",
    "ApplicationConfiguration, sync",
    "ApplicationConfiguration, registry",
    "store.StoreConfiguration$ClusterConfiguration, cluster"
  })
  void keepsHealthIndicatorBeanNames(String className, String component)
      throws ClassNotFoundException {
    assertThat(loadClass(className).getDeclaredMethods())
        .extracting(Method::getName)
        .contains(component + "HealthIndicator");
  }

  private static Class<?> loadClass(String className) throws ClassNotFoundException {
    return Class.forName("org.watergraph." + className);
  }
}
