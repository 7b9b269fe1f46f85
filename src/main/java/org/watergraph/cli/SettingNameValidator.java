package org.watergraph.cli;

import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.watergraph.common.InvalidRequestException;

/**
 * Rejects a misspelt setting, which Spring would silently ignore. A name that resembles no setting
 * only logs a warning, because it may belong to a user's script.
 */
final class SettingNameValidator {
  private static final String PREFIX = "WATERGRAPH_";

  /** Variables that a script or a YAML placeholder reads, and that no record binds. */
  private static final List<String> UNBOUND_NAMES =
      List.of("WATERGRAPH_JAR", "WATERGRAPH_MAX_UPLOAD");

  private static final Pattern SETTING_PATTERN = Pattern.compile("(?i)watergraph[._].+");

  /** Kubernetes sets these for a service that is named watergraph. */
  private static final Pattern KUBERNETES_PATTERN =
      Pattern.compile(PREFIX + "(\\w+_)?(SERVICE_HOST|SERVICE_PORT\\w*|PORT_\\d+_\\w+)");

  private static final int MAX_EDIT_DISTANCE = 2;

  private final List<String> knownNames = new ArrayList<>(UNBOUND_NAMES);

  /** Derives the known names from the settings records that {@code applicationClass} enables. */
  SettingNameValidator(Class<?> applicationClass) {
    for (Class<?> type :
        applicationClass.getAnnotation(EnableConfigurationProperties.class).value()) {
      addNames(type.getAnnotation(ConfigurationProperties.class).value(), type);
    }
  }

  private void addNames(String prefix, Class<?> type) {
    if (!type.isRecord()) {
      knownNames.add(prefix.replaceAll("\\.|(?=[A-Z])", "_").toUpperCase(Locale.ROOT));
      return;
    }
    for (RecordComponent component : type.getRecordComponents()) {
      addNames(prefix + "." + component.getName(), component.getType());
    }
  }

  void validateNames(ConfigurableEnvironment environment) {
    for (var source : environment.getPropertySources()) {
      if (source instanceof EnumerablePropertySource<?> enumerable) {
        Arrays.stream(enumerable.getPropertyNames())
            .filter(
                SETTING_PATTERN
                    .asMatchPredicate()
                    .and(KUBERNETES_PATTERN.asMatchPredicate().negate()))
            .forEach(this::validateName);
      }
    }
  }

  boolean isKnown(String name) {
    return knownNames.stream().anyMatch(known -> normalizeName(known).equals(normalizeName(name)));
  }

  private void validateName(String name) {
    if (isKnown(name)) {
      return;
    }
    String nearest =
        knownNames.stream()
            .min(Comparator.comparingInt(known -> getEditDistance(name, known)))
            .orElseThrow();
    // Any two very short names are within two edits of each other.
    int maxDistance = Math.min(MAX_EDIT_DISTANCE, (nearest.length() - PREFIX.length()) / 2);
    if (getEditDistance(name, nearest) <= maxDistance) {
      throw InvalidRequestException.forBadInput(
          "There is no setting " + name + ". Did you mean " + nearest + "?");
    }
    LoggerFactory.getLogger(SettingNameValidator.class)
        .warn("{} is not a setting, and is ignored", name);
  }

  private static int getEditDistance(String name, String known) {
    return LevenshteinDistance.getDefaultInstance()
        .apply(normalizeName(name), normalizeName(known));
  }

  /** Spring accepts a name in any case, with any separators and with a list index. */
  private static String normalizeName(String name) {
    return name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z]", "");
  }
}
