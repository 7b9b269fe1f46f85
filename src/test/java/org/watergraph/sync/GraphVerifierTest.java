package org.watergraph.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.watergraph.registry.RecordLists.createChain;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.model.Asset;
import org.watergraph.registry.ExternalSqlClient;
import org.watergraph.registry.Registry;
import org.watergraph.replication.ChangeBatch;
import org.watergraph.replication.GraphProjection;
import org.watergraph.store.memory.MemoryStore;
import tools.jackson.core.JacksonException;

class GraphVerifierTest {
  @TempDir Path dataDirectory;
  private Registry registry;
  private ExternalSqlClient sql;
  private ReplicaUpdater updater;
  private final MemoryStore store = new MemoryStore(5);

  @BeforeEach
  void openRegistry() {
    registry = Registry.openEmbedded(dataDirectory);
    registry.replaceRecords(createChain("a", 4));
    sql = ExternalSqlClient.forDirectory(dataDirectory);
    updater = new ReplicaUpdater(registry.getChangeFeed(), store);
    updater.updateReplica();
  }

  @AfterEach
  void closeRegistry() {
    registry.close();
  }

  private VerificationResult verifyStopped() throws InterruptedException {
    return GraphVerifier.verifyGraph(
        registry.getChangeFeed(), () -> store.getSnapshot().toProjection(), Duration.ZERO);
  }

  /** The graph catches up just after each snapshot is taken. */
  private VerificationResult verifyRunning() throws InterruptedException {
    return GraphVerifier.verifyGraph(
        registry.getChangeFeed(),
        () -> {
          GraphProjection before = store.getSnapshot().toProjection();
          updater.updateReplica();
          return before;
        },
        Duration.ofMinutes(1));
  }

  @Test
  void findsNoDriftAfterASeed() throws InterruptedException {
    assertThat(verifyStopped()).isEqualTo(new VerificationResult(4, 3, List.of(), List.of()));
  }

  @Test
  void namesEachKindOfDrift() throws InterruptedException {
    sql.addAsset("new", "Well", 1, 2);
    sql.updateAsset("a00001", "health = 0.5");
    sql.update("DELETE FROM ASSET_DETAIL WHERE asset_id = 'a00003'");
    sql.updatePipe("a00001", "two_way = 1");
    assertThat(verifyStopped().drift())
        .containsExactly(
            "asset a00001 differs; health is absent in the graph and 0.5 in the registry",
            "asset a00003 is only in the graph",
            "asset new is missing from the graph",
            "pipe a00001 differs; two_way is false in the graph and true in the registry",
            "pipe a00003 is dangling: there is no asset a00003");
  }

  @Test
  void ignoresConcurrentChangesButReportsDrift() throws InterruptedException {
    store.applyChanges(
        new ChangeBatch(store.getPosition(), List.of(), List.of(), List.of(), List.of("a00002")));
    sql.updateAsset("a00001", "health = 0.5");
    sql.addAsset("new", "Well", 1, 2);
    assertThat(verifyRunning().drift()).containsExactly("pipe a00002 is missing from the graph");
  }

  @Test
  void reportsDanglingPipesDespiteConcurrentChanges() throws InterruptedException {
    sql.update("DELETE FROM ASSET_DETAIL WHERE asset_id = 'a00003'");
    sql.addPipe("new", "a00000", "nowhere");
    assertThat(verifyRunning().drift())
        .containsExactly(
            "pipe a00003 is dangling: there is no asset a00003",
            "pipe new is dangling: there is no asset nowhere");
  }

  @Test
  void ignoresAConcurrentImport() throws InterruptedException {
    registry.replaceRecords(createChain("b", 2));
    assertThat(verifyRunning()).isEqualTo(new VerificationResult(2, 1, List.of(), List.of()));
  }

  @Test
  void listsUnknownValues() throws InterruptedException {
    sql.updateAsset("a00001", "asset_type = 'Vlave', status = 'ajar'");
    sql.addAsset("lost", "Well", 1, 400);
    updater.updateReplica();
    VerificationResult result = verifyStopped();
    assertThat(String.join("\n", result.notes())).contains("'Vlave'", "'ajar'", "a00001");
    assertThat(result.drift()).singleElement().asString().startsWith("asset lost: lat is '400");
  }

  @Test
  void rejectsTruncatedJson() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertThatThrownBy(
            () ->
                ProjectionJsonCodec.<Asset>writeArray(
                    out,
                    sink -> {
                      createChain("a", 999).assets().forEach(record -> sink.accept(record.asset()));
                      throw new ServiceUnavailableException("gone");
                    }))
        .hasMessage("gone");
    String json = out.toString(StandardCharsets.UTF_8);
    byte[] truncated = Arrays.copyOf(out.toByteArray(), json.lastIndexOf('}') + 1);
    assertThatThrownBy(
            () ->
                ProjectionJsonCodec.readArray(
                    new ByteArrayInputStream(truncated), Asset.class, a -> {}))
        .isInstanceOf(JacksonException.class);
  }
}
