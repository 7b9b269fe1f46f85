package org.watergraph.ingest.mapping;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.watergraph.model.AssetTypes;
import org.watergraph.model.TextNormalizer;

/** Maps the water industry's terms, in a layer's name or in a cell, to asset types. */
final class TypeVocabulary {
  static final String PIPE = "Pipe";
  static final String VALVE = "Valve";
  static final String CONTROL_VALVE = "ControlValve";
  static final String PUMP = "Pump";
  static final String CUSTOMER = "ServiceConnection";
  static final String JUNCTION = "Junction";

  /** The type of an asset that is removed or not yet built. It only passes water. */
  static final String RETIRED = "Retired";

  /** Marks a term for assets of any type, or for an object that is only beside the network. */
  static final String ANY_TYPE = "";

  /** Marks a term for something that is not part of a water network. */
  static final String IGNORE = "ignore";

  private record Term(String type, Pattern words) {
    Term(String type, String words) {
      this(type, Pattern.compile(words));
    }
  }

  /** Words that exclude a layer from the network, whatever follows them. */
  private static final String NON_WATER_WORDS =
      "\\b(sewer|sanitary|storm|waste ?water|gas\\b|electric|abandon|proposed).*";

  private static final List<Term> POINT_TERMS =
      List.of(
          new Term(
              ANY_TYPE,
              "assets?|devices?|structures?|box(es)?\\b|chamber|vault|sensor|gauge|logger"
                  + "|(monitoring|observation|test|wet|surge|expansion|expan|septic) ?(well|tank)s?"
                  + "|(bulk|master|flow|zone|district|source) ?meters?"),
          new Term(
              IGNORE,
              NON_WATER_WORDS + "|labels?\\b|annotations?\\b|\\bleaks?\\b|\\bbreaks\\b|manholes?"),
          new Term(
              VALVE,
              "valves?|valvulas?|vannes?|schieber|\\b(prv|psv|fcv|pbv|gpv|pcv|tcv|arv|nrv|sov)s?\\b"
                  + "|curb ?stops?|wash ?outs?|blow ?offs?|shut ?offs?|air ?release"
                  + "|^(gate|butterfly|sluice)$"),
          new Term("Hydrant", "hydrants?|hidrantes?"),
          new Term(PUMP, "pump(s|ing)?|boosters?|bombas?|pompes?"),
          new Term(
              "Tank", "tanks?|storage|towers?|tanques?|depositos?|(service|storage) ?reservoirs?"),
          new Term(
              "Reservoir",
              "reservoirs?|\\bsources?\\b|\\bsprings?\\b|intakes?|embalses?|manantial(es)?"),
          new Term("Well", "wells?\\b|boreholes?|pozos?"),
          new Term(
              "TreatmentPlant",
              "treatment ?(plants?|works)?|\\bwtp\\b|\\bplants?\\b|planta de (tratamiento|filtracion)|potabilizadora"),
          new Term(
              CUSTOMER,
              "customers?|clientes?|abonados?|consumers?|subscribers?|premises?|\\bconnecs?\\b|\\bconnections?\\b"
                  + "|service ?(connections?|points?|locations?)|(customer|service) ?meters?"
                  + "|\\bservices\\b|wjoin"),
          new Term(JUNCTION, "junctions?|nodes?\\b|fittings?"));

  /** A layer of meters is of customers, but a meter among other assets may be on a main. */
  private static final Pattern METERS = Pattern.compile("meters?\\b");

  private static final List<Term> LINE_TERMS =
      List.of(
          new Term(
              IGNORE,
              NON_WATER_WORDS
                  + "|(road|street|river|stream|contour|parcel|building|casing|easement)s?( ?(center ?|centre ?)?lines?)?\\b|boundar(y|ies)"
                  + "|(subnet(work)?|structure) ?lines?"),
          new Term(
              PIPE,
              "pipes?|mains?\\b|lines?\\b|laterals?|\\barcs?\\b|links?\\b|edges?\\b|services?\\b"
                  + "|\\bleads?\\b|tuberias?|conduites?|leitung"),
          new Term(VALVE, "valves?\\b|\\b(prv|psv|fcv|pbv|gpv|pcv|tcv)s?\\b"),
          new Term(PUMP, "pumps?\\b"));

  /** The first match wins, so an ambiguous description is not an isolating valve. */
  private static final List<Term> VALVE_TERMS =
      List.of(
          new Term("AirValve", "\\bair(\\b|v|rel|gap)|\\barv|vacuum|ventosa|ventouse"),
          new Term(
              "WashoutValve",
              "wash ?out|blow ?off|\\bdrain|scour|flush|outfall|vidange|purg|desague|\\bwo\\b"),
          new Term(
              CONTROL_VALVE,
              "check|non ?return|\\bnrv|reflux|backflow|\\bcv\\b|pressure(?! ?zone)|reduc|sustain"
                  + "|\\b(prv|psv|pbv|fcv|gpv|pcv)|relief|altitude|float|regul|\\bvrp\\b|surge|gen ?purp"
                  + "|(?<!throttle )contr(ol|\\b)|flow ?valve|retencion|\\bpr (susta|break)"),
          new Term(
              VALVE,
              "gate|butterfly|ball|plug|cone|sluice|globe|wedge|resilient|isolat|shut|stop|system"
                  + "|line|main|section|service|hydrant|boundary|tapping|bypass|throttle"
                  + "|roundway|knife|\\bdisc\\b|curb|division|distribution|transmission|lateral"
                  + "|\\b(tcv|gv|bv|bfv|sv|iv|sov)\\b|compuerta|mariposa|corte|seccionamiento|aislamiento"));

  private static final Pattern RETIRED_WORDS =
      Pattern.compile("(abandon|proposed|removed|retired).*");

  /** Must match the entire value, since a water main may have the type "sewer crossing". */
  private static final Pattern NON_WATER_LINE =
      Pattern.compile(
          "(sewer|sanitary|storm|waste ?water|gas)( (sewer|main|line|pipe|drain))*"
              + "|casing|bonding line|.*\\b(cable|wire)");

  private TypeVocabulary() {}

  /** Returns whether a type value means removed or not yet built. */
  static boolean isRetired(String word) {
    return RETIRED_WORDS.matcher(TextNormalizer.toWords(word)).matches();
  }

  /** Returns whether a line's type value means that it carries no drinking water. */
  static boolean isNonWaterLine(String word) {
    return NON_WATER_LINE.matcher(TextNormalizer.toWords(word)).matches();
  }

  /** Returns the point type that {@code text} names, or null. */
  static @Nullable String findPointType(String text) {
    return findLastTerm(POINT_TERMS, TextNormalizer.toWords(text));
  }

  static @Nullable String findPointLayerType(String name) {
    String type = findPointType(name);
    int and = TextNormalizer.toWords(name).lastIndexOf(" and ");
    String other = and < 0 ? null : findPointType(TextNormalizer.toWords(name).substring(0, and));
    if (other != null && type != null && !IGNORE.equals(type) && !areCompatible(type, other)) {
      return ANY_TYPE;
    }
    return type == null && METERS.matcher(TextNormalizer.toWords(name)).find() ? CUSTOMER : type;
  }

  /**
   * Returns whether the types are equal, or are both supplies, whose terms are often interchanged.
   */
  private static boolean areCompatible(String type, String other) {
    return type.equals(other) || (isSupplyType(type) && isSupplyType(other));
  }

  static boolean isSupplyType(@Nullable String type) {
    return type != null && AssetTypes.getRole(type).isSupply();
  }

  /** Returns whether {@code text} names pipes, pumps or valves, or null if it names none. */
  static @Nullable String findLineType(String text) {
    return findLastTerm(LINE_TERMS, TextNormalizer.toWords(text));
  }

  /** Returns the valve type that {@code descriptions} name, or null. */
  static @Nullable String findValveType(List<String> descriptions) {
    String words = String.join(", ", descriptions.stream().map(TextNormalizer::toWords).toList());
    return VALVE_TERMS.stream()
        .filter(term -> term.words.matcher(words).find())
        .map(Term::type)
        .findFirst()
        .orElse(null);
  }

  /** A hydrant valve is a valve: the term that ends last wins, and of those the longest. */
  private static @Nullable String findLastTerm(List<Term> terms, String words) {
    String meaning = null;
    int start = 0;
    int end = 0;
    for (Term term : terms) {
      for (MatchResult found : term.words.matcher(words).results().toList()) {
        if (found.end() > end || (found.end() == end && found.start() < start)) {
          meaning = term.type;
          start = found.start();
          end = found.end();
        }
      }
    }
    return meaning;
  }
}
