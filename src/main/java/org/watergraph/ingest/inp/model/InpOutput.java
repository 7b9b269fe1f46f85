package org.watergraph.ingest.inp.model;

import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.watergraph.ingest.inp.model.InpSections.Section;

/** Collects the lines of an INP file by section, and writes them in the order that EPANET needs. */
final class InpOutput {
  /** EPANET reads lines of at most 1,024 bytes. */
  private static final int MAX_TEXT_LENGTH = 200;

  private final Map<Section, StringBuilder> sections = new EnumMap<>(Section.class);

  void addLine(Section section, Object... fields) {
    addCommentedLine(section, "", fields);
  }

  void addCommentedLine(Section section, String comment, Object... fields) {
    String line =
        Arrays.stream(fields)
            .map(InpOutput::formatField)
            .filter(field -> !field.isEmpty())
            .collect(Collectors.joining(" "));
    sections
        .computeIfAbsent(section, key -> new StringBuilder())
        .append(line)
        .append(comment.isEmpty() ? "" : " ;" + sanitizeText(comment))
        .append('\n');
  }

  void writeTo(Writer writer) throws IOException {
    for (Map.Entry<Section, StringBuilder> section : sections.entrySet()) {
      writer.append("[" + section.getKey() + "]\n").append(section.getValue()).append('\n');
    }
    writer.write("[END]\n");
  }

  /** Keeps free text on one line. */
  static String sanitizeText(String text) {
    return text.substring(0, Math.min(text.length(), MAX_TEXT_LENGTH))
        .replaceAll("\\p{Cntrl}", " ");
  }

  static String formatTime(double timeS) {
    long seconds = Math.round(timeS);
    return String.format(
        Locale.ROOT, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
  }

  private static String formatField(Object field) {
    String text = field.toString();
    return field instanceof Double && text.endsWith(".0")
        ? text.substring(0, text.length() - 2)
        : text;
  }
}
