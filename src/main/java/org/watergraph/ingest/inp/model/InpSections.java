package org.watergraph.ingest.inp.model;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.watergraph.ingest.format.CellText;
import org.watergraph.ingest.inp.model.InpFormatException.Effect;

/** An INP file's lines by section. Sections may come in any order and case, and may repeat. */
final class InpSections {
  private static final int MIN_ABBREVIATION_LENGTH = 4;

  /** Those from ENERGY on are recognized and skipped. */
  enum Section {
    TITLE,
    JUNCTIONS,
    RESERVOIRS,
    TANKS,
    PIPES,
    PUMPS,
    VALVES,
    DEMANDS,
    EMITTERS,
    LEAKAGE,
    STATUS,
    PATTERNS,
    CURVES,
    CONTROLS,
    RULES,
    TIMES,
    OPTIONS,
    COORDINATES,
    VERTICES,
    TAGS,
    ENERGY,
    QUALITY,
    SOURCES,
    REACTIONS,
    MIXING,
    REPORT,
    ROUGHNESS,
    LABELS,
    BACKDROP,
    END
  }

  /** Unparsed, which takes a fraction of the memory. */
  private record NumberedText(int number, String text) {}

  private final Map<Section, List<NumberedText>> lines = new EnumMap<>(Section.class);
  private final Consumer<InpFormatException> errorHandler;

  InpSections(Reader input, Consumer<InpFormatException> errorHandler) throws IOException {
    this.errorHandler = errorHandler;
    var reader = new BufferedReader(input);
    Section section = null;
    int number = 0;
    for (String raw = reader.readLine();
        raw != null && section != Section.END;
        raw = reader.readLine()) {
      String text = CellText.normalizeText(raw);
      number++;
      if (text.startsWith("[") && text.contains("]")) {
        section = findSection(text.substring(1, text.indexOf(']')).strip(), number);
      } else if (section != null
          && section.compareTo(Section.ENERGY) < 0
          && !text.isEmpty()
          && !text.startsWith(";")) {
        lines
            .computeIfAbsent(section, key -> new ArrayList<>())
            .add(new NumberedText(number, text));
      }
    }
  }

  List<String> getTitle() {
    return lines.getOrDefault(Section.TITLE, List.of()).stream().map(NumberedText::text).toList();
  }

  /** Passes each line of a section to {@code parser}, and each error to the error handler. */
  void parseSection(Section section, Consumer<InpLine> parser) {
    for (NumberedText text : lines.getOrDefault(section, List.of())) {
      InpLine line = InpLine.parseLine(text.number, text.text);
      try {
        if (line.getFieldCount() > 0) {
          parser.accept(line);
        }
      } catch (InpFormatException e) {
        reportError(e.withDefaultEffect(getEffect(section)));
      }
    }
  }

  /** Parses values that only a simulation needs, so that an error does not omit their element. */
  <T> T parseParameter(Supplier<T> parser, T fallback) {
    try {
      return parser.get();
    } catch (InpFormatException e) {
      reportError(e.withDefaultEffect(Effect.PARAMETER_OMITTED));
      return fallback;
    }
  }

  private static Effect getEffect(Section section) {
    return switch (section) {
      case JUNCTIONS, RESERVOIRS, TANKS -> Effect.NODE_OMITTED;
      case PIPES, PUMPS, VALVES, DEMANDS, STATUS -> Effect.LINE_OMITTED;
      case COORDINATES, VERTICES -> Effect.POINT_OMITTED;
      default -> Effect.PARAMETER_OMITTED;
    };
  }

  void reportError(InpFormatException error) {
    errorHandler.accept(error);
  }

  private @Nullable Section findSection(String name, int number) {
    String upper = name.toUpperCase(Locale.ROOT);
    for (Section section : Section.values()) {
      if (section.name().equals(upper)
          || (upper.length() >= MIN_ABBREVIATION_LENGTH && section.name().startsWith(upper))) {
        return section;
      }
    }
    reportError(
        upper.matches("CONDUITS|OUTFALLS|SUBCATCHMENTS")
            ? new InpFormatException(
                number, "it is a SWMM model of drains, not an EPANET model", Effect.FILE_UNREADABLE)
            : new InpFormatException(
                number, "the section [%s] is unknown".formatted(name), Effect.LINE_IGNORED));
    return null;
  }
}
