package org.watergraph.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.watergraph.ingest.format.InputFile;
import org.watergraph.ingest.format.TextFile;

class EncodingTest {
  private static final String CSV_PREFIX = "id,type,lng,lat,name\nT1,Tank,1,2,";
  private static final List<String> SPANISH_NAMES =
      List.of(
          ("Bayamón|Año|Depósito Añejo|Cañería|Válvula|Peñuelas|Mayagüez|Río|CAÑO|ESTACIÓN|Nº 3"
                  + "|Añasco Ñ|Loíza|Él|Comerío 1½|José María Núñez|Tubería de 6” – sur|ÁREA|Bogotá"
                  + "|Pozo nº 2 a 20°|Manatí y Cataño y Guánica|¿Está aquí?|1ª etapa|5 m³|Ñuñoa|75° 30|a è b à c é d")
              .split("\\|", -1));

  @TempDir Path directory;

  private String decodeText(byte[] bytes) throws IOException {
    Path path = Files.write(directory.resolve("text.csv"), bytes);
    try (BufferedReader text = new TextFile(new InputFile(path, "text.csv", true)).openReader()) {
      return String.join("\n", text.lines().toList());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "windows-1252", "UTF-16", "x-UTF-16LE-BOM"})
  void decodesSpanishText(String encoding) throws IOException {
    for (String name : SPANISH_NAMES) {
      for (String text :
          List.of(
              CSV_PREFIX + name,
              (CSV_PREFIX + name + "\n").repeat(200) + name,
              "J1,Junction,1,2\n".repeat(5000) + name + ",",
              String.join(",", SPANISH_NAMES) + name)) {
        assertThat(decodeText(text.getBytes(Charset.forName(encoding))).equals(text))
            .as("%s in %d characters", name, text.length())
            .isTrue();
      }
    }
  }

  @Test
  void decodesAnyUtf8AsUtf8() throws IOException {
    int[] alphabet = "ab1 ,°ºñáéíóúÑÁ¿\u00A0€水Рекаย".codePoints().toArray();
    for (int seed = 0; seed < 1000; seed++) {
      Random random = new Random(seed);
      StringBuilder text = new StringBuilder();
      random
          .ints(1 + random.nextInt(30), 0, alphabet.length)
          .forEach(index -> text.appendCodePoint(alphabet[index]));
      assertThat(decodeText(text.toString().getBytes(UTF_8)))
          .as("seed %d", seed)
          .isEqualTo(text.toString());
    }
  }

  @ParameterizedTest
  @CsvSource({"windows-1251,Насосная станция", "GBK,自来水公司"})
  void warnsOfOtherCodePagesUnlessDeclared(String encoding, String name) {
    TestDirectory shapefile = writeShapefile(name.getBytes(Charset.forName(encoding)));
    assertThat(shapefile.readFiles().describeProblems()).contains("read as windows-1252");
    shapefile.writeFile("tanks.cpg", encoding);
    assertThat(shapefile.readFiles().getAssetRecord("T1").name()).isEqualTo(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "windows-1252"})
  void decodesCsvInpAndDbfAlike(String encoding) {
    Charset charset = Charset.forName(encoding);
    String name = "Depósito Añejo";
    TestDirectory csv =
        TestDirectory.createIn(directory)
            .writeFile("assets.csv", (CSV_PREFIX + name).getBytes(charset));
    TestDirectory inp =
        TestDirectory.createIn(directory)
            .writeFile("m.inp", ("[RESERVOIRS]\nT1 9 ;" + name).getBytes(charset));
    assertThat(csv.readFiles().getAssetRecord("T1").name()).isEqualTo(name);
    assertThat(inp.readFiles().getAssetRecord("T1").specs()).containsEntry("description", name);
    assertThat(writeShapefile(name.getBytes(charset)).readFiles().getAssetRecord("T1").name())
        .isEqualTo(name);
    assertThat(csv.readFiles().describeProblems().contains("read as windows-1252"))
        .isEqualTo(!charset.equals(UTF_8));
  }

  @Test
  void rejectsBytesThatAreInvalidInTheEncoding() {
    TestDirectory shapefile =
        writeShapefile("Añejo".getBytes(ISO_8859_1)).writeFile("tanks.cpg", "UTF-8");
    assertThatThrownBy(shapefile::readFiles)
        .hasMessageContainingAll("invalid in UTF-8", "tanks.cpg");
    TestDirectory csv =
        TestDirectory.createIn(directory)
            .writeFile("assets.csv", (CSV_PREFIX + "a\u0081").getBytes(ISO_8859_1));
    assertThatThrownBy(csv::readFiles).hasMessageContainingAll("assets.csv", "save it as UTF-8");
  }

  @Test
  void dropsCharacterTruncatedByDbfFieldWidth() {
    TestDirectory shapefile =
        writeShapefile(new byte[] {'A', (byte) 0xC3}).writeFile("tanks.cpg", "UTF-8");
    assertThat(shapefile.readFiles().getAssetRecord("T1").name()).isEqualTo("A");
  }

  private TestDirectory writeShapefile(byte[] name) {
    byte[] row = ByteBuffer.allocate(3 + name.length).put("T1,".getBytes(UTF_8)).put(name).array();
    return Shapefiles.writePoints(
        TestDirectory.createIn(directory), "tanks", "id,name", List.of(row));
  }
}
