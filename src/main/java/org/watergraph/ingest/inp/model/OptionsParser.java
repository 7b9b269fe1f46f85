package org.watergraph.ingest.inp.model;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.watergraph.hydraulics.headloss.EpanetConstants;
import org.watergraph.hydraulics.model.HydraulicOptions;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.TimeOptions;
import org.watergraph.hydraulics.model.ValveType;
import org.watergraph.ingest.inp.model.InpFormatException.Effect;
import org.watergraph.ingest.inp.model.InpSections.Section;

/** Parses [OPTIONS] and [TIMES], which determine the units of the other sections. */
final class OptionsParser {
  private static final double PSI_PER_M = 0.4333 / EpanetConstants.FOOT_M;

  /** A viscosity up to this is kinematic; a greater one is relative to water. */
  private static final double MAX_KINEMATIC_VISCOSITY = 1e-3;

  FlowUnit flowUnit = FlowUnit.GPM;
  HydraulicOptions.HeadLossFormula formula = HydraulicOptions.HeadLossFormula.HAZEN_WILLIAMS;
  String defaultPatternId = "1";
  double demandMultiplier = 1;

  private String pressureUnit = "";
  private double specificGravity = 1;
  private double viscosity = 1;
  private double emitterExponent = HydraulicOptions.DEFAULT.emitterExponent();
  private boolean emitterBackflow = true;
  private int maxTrials = HydraulicOptions.DEFAULT.maxTrials();
  private double accuracy = HydraulicOptions.DEFAULT.accuracy();
  private int checkFrequency = HydraulicOptions.DEFAULT.checkFrequency();
  private int maxCheck = HydraulicOptions.DEFAULT.maxCheck();
  private double dampLimit;
  private boolean pressureDriven;
  private double minimumPressure;
  private double requiredPressure = HydraulicOptions.DEFAULT.requiredPressureM();
  private double pressureExponent = HydraulicOptions.DEFAULT.pressureExponent();
  private final Map<String, Long> timesS = new HashMap<>();

  OptionsParser(InpSections sections) {
    sections.parseSection(Section.OPTIONS, this::parseOption);
    sections.parseSection(Section.TIMES, this::parseTime);
  }

  /** Base demands are converted exactly, so the demand multiplier carries EPANET's rounding. */
  HydraulicOptions createOptions() {
    double lengthM = flowUnit.getLengthM();
    double relativeViscosity =
        viscosity > MAX_KINEMATIC_VISCOSITY
            ? viscosity
            : viscosity * lengthM * lengthM / EpanetConstants.VISCOSITY_M2_PER_S;
    return new HydraulicOptions(
        formula,
        specificGravity,
        relativeViscosity,
        InpLine.convertUnit(demandMultiplier, flowUnit.lps / flowUnit.exactLps),
        emitterExponent,
        emitterBackflow,
        maxTrials,
        accuracy,
        checkFrequency,
        maxCheck,
        dampLimit,
        pressureDriven,
        InpLine.convertUnit(minimumPressure, getPressureM()),
        InpLine.convertUnit(requiredPressure, getPressureM()),
        pressureExponent);
  }

  TimeOptions createTimes() {
    long patternStepS = getStepS("PATT TIME", 3600);
    return new TimeOptions(
        timesS.getOrDefault("DURA", 0L),
        getStepS("HYDR TIME", 3600),
        patternStepS,
        timesS.getOrDefault("PATT STAR", 0L),
        getStepS("REPO TIME", timesS.containsKey("REPO TIME") ? patternStepS : 3600),
        timesS.getOrDefault("RULE TIME", 0L),
        timesS.getOrDefault("STAR", 0L) % 86_400);
  }

  /** The metres of head in the file's unit of pressure. */
  double getPressureM() {
    double psiM = 1 / (PSI_PER_M * specificGravity);
    return switch (pressureUnit) {
      case "PSI" -> psiM;
      case "KPA" -> psiM / 6.895;
      case "BAR" -> psiM / 0.068948;
      case "FEE" -> EpanetConstants.FOOT_M;
      case "MET" -> 1;
      default -> flowUnit.isMetric() ? 1 : psiM;
    };
  }

  /** Emitter coefficients refer to psi or metres, whatever the unit of pressure. */
  double getEmitterFactor() {
    return flowUnit.lps
        * (flowUnit.isMetric() ? 1 : Math.pow(PSI_PER_M * specificGravity, emitterExponent));
  }

  /** Converts the setting of a link to the model's unit. */
  double getSettingFactor(Link link) {
    return link instanceof Link.Valve valve ? getSettingFactor(valve.type()) : 1;
  }

  double getSettingFactor(ValveType type) {
    return switch (type) {
      case PRV, PSV, PBV -> getPressureM();
      case FCV -> flowUnit.lps;
      case TCV, GPV, PCV -> 1;
    };
  }

  private long getStepS(String key, long defaultS) {
    long stepS = timesS.getOrDefault(key, 0L);
    return stepS > 0 ? stepS : defaultS;
  }

  private void parseOption(InpLine line) {
    if (line.getFieldCount() < 2) {
      return;
    }
    int last = line.getFieldCount() - 1;
    switch (getPrefix(line, 0, 4)) {
      case "UNIT" ->
          flowUnit =
              line.getKeyword(1).equals("SI")
                  ? FlowUnit.LPS
                  : Arrays.stream(FlowUnit.values())
                      .filter(unit -> line.hasKeyword(1, unit.name()))
                      .findFirst()
                      .orElseThrow(
                          () ->
                              line.createKeywordError(1, "flow unit")
                                  .withDefaultEffect(Effect.FILE_UNREADABLE));
      case "HEAD" -> {
        if (line.hasKeyword(0, "HEADL")) {
          formula = parseFormula(line);
        }
      }
      case "PRES" -> parsePressureOption(line);
      case "PATT" -> defaultPatternId = line.getField(1, "pattern");
      case "SPEC" -> specificGravity = getPositiveNumber(line, "specific gravity");
      case "VISC" -> viscosity = getPositiveNumber(line, "viscosity");
      case "TRIA" -> maxTrials = (int) getPositiveNumber(line, "trial count");
      case "ACCU" -> accuracy = getPositiveNumber(line, "accuracy");
      case "CHEC" -> checkFrequency = (int) line.getSize(last, "check frequency", 1, 0);
      case "MAXC" -> maxCheck = (int) line.getSize(last, "maximum check", 1, 0);
      case "DAMP" -> dampLimit = line.getSize(last, "damping limit", 1, 0);
      case "MINI" -> minimumPressure = line.getSize(last, "minimum pressure", 1, 0);
      case "REQU" -> requiredPressure = line.getSize(last, "required pressure", 1, 0);
      case "EMIT", "BACK" -> {
        if (line.hasKeyword(0, "BACK") || line.hasKeyword(1, "BACK")) {
          emitterBackflow = !line.hasKeyword(last, "NO");
        } else {
          emitterExponent = getPositiveNumber(line, "emitter exponent");
        }
      }
      case "DEMA" -> {
        if (line.hasKeyword(1, "MODEL")) {
          pressureDriven = line.hasKeyword(last, "PDA");
        } else {
          demandMultiplier = line.getSize(last, "demand multiplier", 1, 0);
        }
      }
      default -> {} // Options for water quality, output files and EPANET's own iteration.
    }
  }

  private void parsePressureOption(InpLine line) {
    if (line.hasKeyword(1, "EXP")) {
      pressureExponent = getPositiveNumber(line, "pressure exponent");
    } else if (getPrefix(line, 1, 3).matches("PSI|KPA|BAR|FEE|MET")) {
      pressureUnit = getPrefix(line, 1, 3);
    } else {
      throw line.createKeywordError(1, "pressure unit");
    }
  }

  private static HydraulicOptions.HeadLossFormula parseFormula(InpLine line) {
    return switch (line.getKeyword(1)) {
      case "H-W" -> HydraulicOptions.HeadLossFormula.HAZEN_WILLIAMS;
      case "D-W" -> HydraulicOptions.HeadLossFormula.DARCY_WEISBACH;
      case "C-M" -> HydraulicOptions.HeadLossFormula.CHEZY_MANNING;
      default -> throw line.createKeywordError(1, "head loss formula");
    };
  }

  private void parseTime(InpLine line) {
    String key = getPrefix(line, 0, 4);
    int valueIndex =
        line.getFieldCount() > 1 && Character.isLetter(line.getKeyword(1).charAt(0)) ? 2 : 1;
    switch (key) {
      case "DURA", "STAR" -> timesS.put(key, line.getTimeS(valueIndex));
      case "HYDR", "RULE", "PATT", "REPO" ->
          timesS.put(
              key + (line.hasKeyword(1, "STAR") ? " STAR" : " TIME"), line.getTimeS(valueIndex));
      default -> {} // Times for water quality and statistics.
    }
  }

  private static double getPositiveNumber(InpLine line, String name) {
    double value = line.getNumber(line.getFieldCount() - 1, name, 1);
    if (value <= 0) {
      throw line.createError("the %s %s is not positive".formatted(name, value));
    }
    return value;
  }

  private static String getPrefix(InpLine line, int index, int length) {
    String keyword = line.getKeyword(index);
    return keyword.substring(0, Math.min(length, keyword.length()));
  }
}
