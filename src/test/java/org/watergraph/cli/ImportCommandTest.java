package org.watergraph.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.WaterGraph;
import org.watergraph.ingest.TestDirectory;

class ImportCommandTest {
  @TempDir Path temp;

  /** Returns the command's error output, which is empty on success. */
  private String runCommand(Object... args) {
    StringWriter errors = new StringWriter();
    String[] arguments =
        Stream.concat(Stream.of(args), Stream.of("--data", temp.resolve("data")))
            .map(String::valueOf)
            .toArray(String[]::new);
    int status =
        RootCommand.createCommandLine(WaterGraph.class)
            .setErr(new PrintWriter(errors))
            .execute(arguments);
    assertThat(status == 0).isEqualTo(errors.toString().isEmpty());
    return errors.toString();
  }

  private Path writeAssets(String rows) {
    return TestDirectory.createIn(temp)
        .writeFile("assets.csv", "id,type,lng,lat\n" + rows)
        .path()
        .resolve("assets.csv");
  }

  private Path exportAssets() {
    assertThat(runCommand("export", temp.resolve("out"))).isEmpty();
    return temp.resolve("out/assets.csv");
  }

  @Test
  void replacesOrMergesOnlyWithAFlag() {
    assertThat(runCommand("import", writeAssets("A,Well,1,1\n"), "--dry-run")).isEmpty();
    assertThat(temp.resolve("data")).doesNotExist();
    assertThat(runCommand("import", writeAssets("A,Well,1,1\n"))).isEmpty();
    assertThat(runCommand("import", writeAssets("B,Well,1,2\n"))).contains("--replace", "--merge");
    assertThat(runCommand("import", writeAssets("B,Well,1,2\n"), "--merge", "--dry-run")).isEmpty();
    assertThat(exportAssets()).content().contains("A,Well").doesNotContain("B,Well");
    assertThat(runCommand("import", writeAssets("B,Well,1,2\n"), "--merge")).isEmpty();
    assertThat(exportAssets()).content().contains("A,Well", "B,Well");
    assertThat(runCommand("import", writeAssets("C,Well,1,3\n"), "--replace", "--pipes", "two-way"))
        .isEmpty();
    assertThat(exportAssets()).content().contains("C,Well").doesNotContain("A,Well");
  }

  @Test
  void refreshesAfterWritingOneBackup() {
    assertThat(runCommand("import", writeAssets("A,Well,1,1\n"), "--refresh")).isEmpty();
    Path nextFile = writeAssets("B,Well,1,2\n");
    assertThat(runCommand("import", nextFile, "--refresh", "--merge")).contains("Choose one");
    assertThat(runCommand("import", nextFile, "--refresh", "--dry-run")).isEmpty();
    assertThat(runCommand("import", writeAssets("B,Well,x,2\n"), "--refresh"))
        .contains("Nothing was imported");
    assertThat(runCommand("import", writeAssets(""), "--refresh")).contains("no assets");
    assertThat(exportAssets()).content().contains("A,Well").doesNotContain("B,Well");
    assertThat(runCommand("import", nextFile, "--refresh")).isEmpty();
    assertThat(runCommand("import", nextFile, "--refresh")).isEmpty();
    assertThat(exportAssets()).content().contains("B,Well").doesNotContain("A,Well");

    File[] backups = temp.resolve("data/backups").toFile().listFiles();
    assertThat(backups).hasSize(1);
    assertThat(runCommand("restore", backups[0])).isEmpty();
    assertThat(exportAssets()).content().contains("A,Well").doesNotContain("B,Well");
  }

  @Test
  void neverOverwritesUserFilesOnExportOrGenerate() {
    Path userFile = writeAssets("A,Well,1,1\n");
    assertThat(runCommand("import", userFile)).isEmpty();
    assertThat(runCommand("export", userFile.getParent())).contains("assets.csv exists");
    assertThat(userFile).content().startsWith("id,type,lng,lat\nA");

    Path backup = exportAssets();
    assertThat(runCommand("generate", "--assets", 9, backup.getParent())).contains("already holds");
    assertThat(backup).content().contains("A,Well");
  }

  @Test
  void protectsUserFilesAcrossFormatsAndManifestNames() throws IOException {
    Path userFile = writeAssets("A,Well,1,1\n");
    assertThat(runCommand("import", userFile)).isEmpty();
    assertThat(runCommand("export", userFile.getParent(), "--format", "geojson"))
        .contains("assets.csv exists");

    Path unrelatedManifest = Files.createDirectory(temp.resolve("gis")).resolve("network.json");
    Files.writeString(unrelatedManifest, "{\"nodes\": []}");
    assertThat(runCommand("export", unrelatedManifest.getParent())).contains("network.json exists");
    assertThat(unrelatedManifest).content().contains("nodes");

    Path backup = exportAssets().getParent();
    assertThat(runCommand("export", backup, "--format", "geojson")).isEmpty();
    assertThat(backup.resolve("assets.csv")).doesNotExist();
    assertThat(runCommand("generate", "--assets", 9, backup)).contains("already holds");
  }

  @Test
  void rejectsAnUnknownSchemaVersion() {
    assertThat(runCommand("schema", "--from-version", 99)).contains("--from-version must be", "99");
  }

  @Test
  void createsNoTablesInACommandThatOnlyReads() throws IOException {
    Path file =
        Files.createFile(Files.createDirectory(temp.resolve("data")).resolve("registry.db"));
    assertThat(runCommand("export", temp.resolve("out"))).contains("has no tables");
    assertThat(runCommand("import", writeAssets("A,Well,1,1\n"), "--merge", "--dry-run"))
        .contains("has no tables");
    assertThat(file).isEmptyFile();
  }

  @Test
  void writesSkippedRowsWithoutOverwritingInput() {
    Path file = writeAssets("A,Well,1,1\nB,Well,east,1\n");
    assertThat(runCommand("import", file))
        .contains("Nothing was imported", "assets.csv:3: lng: \"east\" is not a number");
    assertThat(runCommand("import", file, "--skip-bad-rows", file)).contains("exists");
    assertThat(runCommand("import", file, "--skip-bad-rows", temp.resolve("skipped.csv")))
        .isEmpty();
    assertThat(temp.resolve("skipped.csv")).content().contains("B,Well,east,1");
    assertThat(exportAssets()).content().contains("A,Well").doesNotContain("B,Well");
  }
}
