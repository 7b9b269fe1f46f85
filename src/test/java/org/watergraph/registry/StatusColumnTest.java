package org.watergraph.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.watergraph.registry.RecordLists.createChain;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;
import org.watergraph.registry.jdbc.InvalidValue;

class StatusColumnTest {
  @TempDir Path dataDirectory;
  private final List<InvalidValue> invalidValues = new ArrayList<>();
  private final List<Asset> assets = new ArrayList<>();
  private final List<Pipe> pipes = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({
    "Valve, cerrada, Valve, true, true",
    "Valve, ' Shut ', Valve, true, true",
    "Valve, off, Valve, true, true",
    "Valve, C, Valve, true, true",
    "Valve, N.O., Valve, false, true",
    "Valve, NO, Valve, true, false",
    "Valve, ajar, Valve, false, false",
    "Valve, unknown, Valve, false, false",
    "valve, stuck, InoperableValve, false, true",
    "Valve, stuck closed, InoperableValve, true, true",
    "Valve, out of service, InoperableValve, false, true",
    "Pump, off, Pump, false, true",
    "Pump, out of service, Pump, true, true",
    "Well, abandoned, Retired, false, true",
    "treatment_plant, abierta, TreatmentPlant, false, true",
    "Service Connection, '', ServiceConnection, false, true"
  })
  void readsAnAssetAsAFileDoes(
      String type, String status, String expectedType, boolean closed, boolean known) {
    readRows(
        sql ->
            sql.updateAsset("a00000", "asset_type = '%s', status = '%s'".formatted(type, status)));
    assertThat(assets.getFirst().type()).isEqualTo(expectedType);
    assertThat(assets.getFirst().closed()).isEqualTo(closed);
    assertThat(invalidValues).hasSize(known ? 0 : 1);
  }

  @ParameterizedTest
  @CsvSource({
    "yes, open, two-way",
    "Y, open, two-way",
    "-1, open, two-way",
    "sí, cerrado, two-way closed",
    "no, open, one-way",
    "1, CV, one-way",
    "1, abandoned, ''"
  })
  void readsAPipeAsAFileDoes(String twoWay, String status, String expected) {
    readRows(sql -> sql.update("UPDATE ASSET_FEEDS SET two_way = ?, status = ?", twoWay, status));
    assertThat(
            pipes.stream()
                .map(
                    pipe ->
                        (pipe.twoWay() ? "two-way" : "one-way") + (pipe.closed() ? " closed" : ""))
                .findFirst()
                .orElse(""))
        .isEqualTo(expected);
    assertThat(invalidValues).isEmpty();
  }

  private void readRows(Consumer<ExternalSqlClient> edit) {
    try (Registry registry = Registry.openEmbedded(dataDirectory)) {
      registry.replaceRecords(createChain("a", 2));
      edit.accept(ExternalSqlClient.forDirectory(dataDirectory));
      registry.getChangeFeed().openProjection(invalidValues::add).forEachAsset(assets::add);
      registry.getChangeFeed().openProjection(invalidValues::add).forEachPipe(pipes::add);
    }
  }
}
