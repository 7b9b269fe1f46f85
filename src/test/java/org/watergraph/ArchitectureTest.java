package org.watergraph;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeRecord;

/** Enforces the dependencies between packages. */
class ArchitectureTest {
  private static final String ROOT = "org.watergraph.";
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("org.watergraph");

  /** The modules that every later one may import. */
  private static final List<String> BASE_MODULES = List.of("common", "geo", "model");

  /** Each module, followed by the other modules that it may import. */
  private static final String ALLOWED_DEPENDENCIES =
      """
      common:
      geo:
      model:
      replication:
      graph:           replication
      region:          graph
      trace:           graph
      analysis:        graph trace
      incident:        graph trace
      operations:      trace incident
      gremlin:         graph
      hydraulics:
      simulation:      graph trace hydraulics
      store.memory:    replication graph
      store.cassandra: replication graph
      store:           replication graph region trace store.memory store.cassandra
      registry:        replication
      sync:            replication registry
      ingest:          graph trace hydraulics simulation
      generate:        hydraulics
      service:         replication graph region trace analysis hydraulics registry sync ingest incident operations simulation
      web:             replication graph region trace analysis gremlin sync ingest service incident simulation
      cli:             replication graph store registry sync ingest generate service operations simulation
      """;

  @Test
  void importsOnlyAllowedModules() {
    Map<String, List<String>> allowed = new LinkedHashMap<>();
    ALLOWED_DEPENDENCIES
        .lines()
        .map(line -> List.of(line.split("[: ]+", -1)))
        .forEach(tokens -> allowed.put(tokens.getFirst(), tokens));
    Set<String> violations = new TreeSet<>();
    for (JavaClass from : CLASSES) {
      String module = findModule(from, allowed.keySet());
      from.getDirectDependenciesFromSelf().stream()
          .map(dependency -> dependency.getTargetClass().getBaseComponentType())
          .filter(to -> !module.isEmpty() && to.getName().startsWith(ROOT))
          .filter(to -> !BASE_MODULES.contains(findModule(to, allowed.keySet())))
          .filter(
              to ->
                  !allowed
                      .getOrDefault(module, List.of())
                      .contains(findModule(to, allowed.keySet())))
          .forEach(to -> violations.add(from.getName() + " -> " + to.getName()));
    }
    assertThat(violations).isEmpty();
  }

  @Test
  void hasNoPackageCycles() {
    slices().matching(ROOT + "(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void keepsAlgorithmsFreeOfSpringAndDrivers() {
    noClasses()
        .that()
        .resideInAnyPackage(
            Stream.of(
                    "common",
                    "geo",
                    "model",
                    "replication",
                    "graph",
                    "region",
                    "trace",
                    "analysis",
                    "hydraulics",
                    "simulation",
                    "store.memory",
                    "generate")
                .map(module -> ROOT + module + "..")
                .toArray(String[]::new))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.springframework..", "com.datastax..", "java.sql..", "jakarta..")
        .check(CLASSES);
  }

  @Test
  void keepsHttpOutOfServices() {
    noClasses()
        .that()
        .resideInAPackage(ROOT + "service..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.springframework.web..", "org.springframework.http..", "jakarta.servlet..")
        .check(CLASSES);
  }

  /** A positional call would have to change whenever an attribute is added. */
  @Test
  void reservesCanonicalConstructorsForBuilders() {
    for (Class<?> type : List.of(Asset.class, Pipe.class, AssetRecord.class, PipeRecord.class)) {
      Class<?>[] components =
          Stream.of(type.getRecordComponents())
              .map(RecordComponent::getType)
              .toArray(Class<?>[]::new);
      noClasses()
          .that()
          .doNotBelongToAnyOf(type)
          .should()
          .callConstructor(type, components)
          .check(CLASSES);
    }
  }

  @Test
  void givesTopLevelClassesUniqueNames() {
    assertThat(
            CLASSES.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  @Test
  void endsExceptionNamesWithException() {
    classes()
        .that()
        .areAssignableTo(Throwable.class)
        .should()
        .haveSimpleNameEndingWith("Exception")
        .check(CLASSES);
  }

  /**
   * Returns the first module that contains {@code type}, else its package, or "" for the root
   * package.
   */
  private static String findModule(JavaClass type, Set<String> modules) {
    String name = (type.getPackageName() + ".").substring(ROOT.length());
    return modules.stream()
        .filter(module -> name.startsWith(module + "."))
        .findFirst()
        .orElse(name);
  }
}
