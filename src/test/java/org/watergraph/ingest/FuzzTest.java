package org.watergraph.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.ingest.TestDirectory.ImportResult;
import org.watergraph.ingest.format.GeometryBuilder;
import org.watergraph.ingest.report.InvalidRowException;
import org.watergraph.registry.RecordLists;

/** Corrupted files give a consistent network, a report of errors or an InvalidRequestException. */
@Timeout(600)
class FuzzTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 80);
  private static final List<String> FRAGMENTS =
      List.of(
          "",
          "\"",
          ",",
          ";",
          "\n",
          " ",
          "[",
          "]",
          "{",
          "}",
          "(",
          "-",
          "0",
          "-1",
          "1e308",
          "1e-320",
          "NaN",
          "null",
          "99999999999",
          "\0",
          "\u00FF\u00FF\u00FF\u007F",
          "[PIPES]\n",
          "A",
          "B",
          "POINT (1 2)",
          "[]",
          "true",
          "1/0",
          "31/02/2020");

  @TempDir Path tempDirectory;

  @ParameterizedTest
  @ValueSource(strings = {"csv", "inp", "geojson", "shapefile", "geopackage", "zip"})
  void importsOrRejectsCorruptedFiles(String format) throws IOException {
    Map<String, byte[]> files = readSamples(format);
    int rejectedCount = 0;
    for (int seed = 0; seed < ROUNDS; seed++) {
      Random random = new Random(seed * 7919L);
      TestDirectory directory = TestDirectory.createIn(tempDirectory);
      files.forEach(directory::writeFile);
      String corruptedName = List.copyOf(files.keySet()).get(random.nextInt(files.size()));
      directory.writeFile(corruptedName, corruptBytes(files.get(corruptedName), random));
      try {
        ImportResult result =
            directory.readFiles("{'skipBadRows': %b}".formatted(random.nextBoolean()));
        if (result.report().ok()) {
          assertConsistent(result.getRecords());
        } else {
          rejectedCount++;
        }
      } catch (InvalidRequestException rejection) {
        assertThat(rejection.getMessage())
            .as("seed %d", seed)
            .isNotBlank()
            .doesNotContain("Exception");
        rejectedCount++;
      } catch (RuntimeException | AssertionError e) {
        throw new AssertionError("seed " + seed + " in " + corruptedName, e);
      }
    }
    assertThat(rejectedCount).isStrictlyBetween(0, ROUNDS);
  }

  /** A GeoPackage is mostly empty pages, so corrupting the file seldom affects a curve. */
  @Test
  void parsesOrRejectsCorruptedCurve() {
    ByteBuffer curve = ByteBuffer.allocate(75);
    for (int[] typeAndCount : new int[][] {{11, 1}, {9, 1}, {8, 3}}) {
      curve.put((byte) 0).putInt(typeAndCount[0]).putInt(typeAndCount[1]);
    }
    DoubleStream.of(0, 0, 1, 1, 2, 0).forEach(curve::putDouble);
    HexFormat hex = HexFormat.of();
    assertThat(GeometryBuilder.parseText(hex.formatHex(curve.array())).getLength())
        .isBetween(3.14, Math.PI);
    for (int seed = 0; seed < 20 * ROUNDS; seed++) {
      byte[] wkb = corruptBytes(curve.array(), new Random(seed * 7919L));
      Throwable thrown =
          catchThrowable(
              () -> GeometryBuilder.parseText("00" + hex.formatHex(wkb).replaceFirst("..", "")));
      assertThat(thrown == null || thrown instanceof InvalidRowException)
          .as("seed %d: %s", seed, thrown)
          .isTrue();
    }
  }

  private static void assertConsistent(RecordLists records) {
    Set<String> ids =
        records.assets().stream().map(r -> r.asset().id()).collect(Collectors.toSet());
    assertThat(ids).hasSameSizeAs(records.assets());
    records
        .assets()
        .forEach(
            r ->
                assertThat(Math.abs(r.asset().lat()) + Math.abs(r.asset().lng()))
                    .isBetween(0.0, 270.0));
    records.pipes().forEach(r -> assertThat(ids).contains(r.pipe().from(), r.pipe().to()));
    records
        .pipes()
        .forEach(
            r ->
                assertThat(r.pipe().lengthM() == null || Double.isFinite(r.pipe().lengthM()))
                    .isTrue());
  }

  private static byte[] corruptBytes(byte[] bytes, Random random) {
    StringBuilder text = new StringBuilder(new String(bytes, ISO_8859_1));
    for (int i = random.nextInt(1, 4); i > 0 && !text.isEmpty(); i--) {
      int offset = random.nextInt(text.length());
      String fragment = FRAGMENTS.get(random.nextInt(FRAGMENTS.size()));
      switch (random.nextInt(8)) {
        case 0 -> text.setLength(offset);
        case 1 -> text.insert(offset, text.substring(random.nextInt(offset + 1), offset));
        case 2, 3 -> text.setCharAt(offset, (char) random.nextInt(256));
        case 4, 5 -> text.replace(offset, offset + fragment.length(), fragment);
        default -> text.replace(offset, offset + random.nextInt(6), fragment);
      }
    }
    return text.toString().getBytes(ISO_8859_1);
  }

  private static Map<String, byte[]> readSamples(String format) throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    switch (format) {
      case "csv" -> {
        files.put(
            "assets.csv",
            "id,type,x,y,cost,install_date,pipe_id\nA,Well,1,2,3.5,1/13/2020,\nB,Valve,1,3,,,\nC,Customer,1,4,,,P\n"
                .getBytes(ISO_8859_1));
        files.put(
            "pipes.csv",
            "id,from,to,two_way,length,diameter,geometry\nP,A,B,true,9,6,\"LINESTRING (1 2, 1 3)\"\n"
                .getBytes(ISO_8859_1));
        files.put(
            "history.csv", "asset_id,date,kind\nA,2020-01-02,inspection\n".getBytes(ISO_8859_1));
      }
      case "inp" -> {
        files.put("loop.inp", TestDirectory.readSample("loop.inp"));
        files.put("valves.csv", "link,node\nAB,A\nP,A\nAD,D\n".getBytes(ISO_8859_1));
      }
      case "geojson" ->
          List.of("mains.geojson", "devices.geojson")
              .forEach(name -> files.put(name, TestDirectory.readSample(name)));
      case "zip" -> files.put("layers.zip", TestDirectory.readSample("geopackage.zip"));
      default -> {
        byte[] packed =
            TestDirectory.readSample(
                format.equals("shapefile") ? "shapefiles.zip" : "geopackage.zip");
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(packed))) {
          for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
            files.put(entry.getName(), zip.readAllBytes());
          }
        }
      }
    }
    return files;
  }
}
