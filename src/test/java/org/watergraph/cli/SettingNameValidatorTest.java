package org.watergraph.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.mock.env.MockEnvironment;
import org.watergraph.WaterGraph;

class SettingNameValidatorTest {
  private final SettingNameValidator validator = new SettingNameValidator(WaterGraph.class);

  @ParameterizedTest
  @CsvSource({
    "WATERGRAPH_PASWORD, WATERGRAPH_PASSWORD",
    "WATERGRAPH_STROE, WATERGRAPH_STORE",
    "WATERGRAPH_HOST, WATERGRAPH_HOSTS",
    "watergraph.limit.deadline, WATERGRAPH_LIMITS_DEADLINE"
  })
  void rejectsAMisspeltNameWithoutPrintingItsValue(String name, String expected) {
    assertThatThrownBy(
            () -> validator.validateNames(new MockEnvironment().withProperty(name, "hush")))
        .hasMessage("There is no setting " + name + ". Did you mean " + expected + "?");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "WATERGRAPH_OIDC_CLIENTID",
        "watergraph.hosts[0]",
        "WATERGRAPH_SERVICE_HOST",
        "WATERGRAPH_PORT",
        "WATERGRAPH_PORT_8200_TCP_ADDR",
        "WATERGRAPH_URL",
        "WATERGRAPH_HOME"
      })
  void acceptsRelaxedNamesAndUnrelatedVariables(String name) {
    assertThatCode(() -> validator.validateNames(new MockEnvironment().withProperty(name, "x")))
        .doesNotThrowAnyException();
  }

  @Test
  void keepsEveryReleasedName() {
    String releasedNames =
        """
        DATA STORE MIRROR PRECISION RESEED JAR MAX_UPLOAD
        REGISTRY_DEMO REGISTRY_OWNED REGISTRY_RETENTION EVENTS_MAX_STREAMS
        CLUSTER_BUDGET CLUSTER_LEASE CLUSTER_PARALLELISM CLUSTER_REPLICATION
        TILES_URL TILES_ATTRIBUTION GREMLIN_TIMEOUT GREMLIN_MAX_RESULTS GREMLIN_MEMORY
        LOGIN HOSTS TOKEN PASSWORD IMPORT_TOKEN IMPORT_PASSWORD
        OIDC_ISSUER OIDC_CLIENT_ID OIDC_CLIENT_SECRET OIDC_AUDIENCE
        OIDC_ROLES_CLAIM OIDC_READ_ROLE OIDC_IMPORT_ROLE
        LIMITS_BODY LIMITS_DEADLINE LIMITS_DOWNLOAD LIMITS_HEAVY LIMITS_QUEUE""";
    assertThat(releasedNames.split("\\s+"))
        .allMatch(name -> validator.isKnown("WATERGRAPH_" + name));
  }

  @Test
  void enablesEverySettingsRecord() {
    assertThat(
            new ClassFileImporter()
                .importPath("target/classes").stream()
                    .filter(type -> type.isAnnotatedWith(ConfigurationProperties.class))
                    .<Class<?>>map(JavaClass::reflect))
        .containsExactlyInAnyOrder(
            WaterGraph.class.getAnnotation(EnableConfigurationProperties.class).value());
  }

  @Test
  void knowsEverySettingThatIsReadByName() throws IOException {
    Set<String> used = new TreeSet<>();
    Pattern read =
        Pattern.compile("(?:bind\\(|Property\\(|settings, )\"(watergraph\\.[a-z.-]*[a-z])\"");
    try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        read.matcher(Files.readString(file)).results().forEach(found -> used.add(found.group(1)));
      }
    }
    try (Stream<Path> files = Files.list(Path.of("src/main/resources/settings"))) {
      for (Path file : files.toList()) {
        Pattern.compile("(?<=\\$\\{)WATERGRAPH_\\w+")
            .matcher(Files.readString(file))
            .results()
            .forEach(found -> used.add(found.group()));
      }
    }
    assertThat(used).contains("watergraph.store", "WATERGRAPH_MAX_UPLOAD");
    assertThat(used).filteredOn(name -> !validator.isKnown(name)).isEmpty();
  }
}
