package org.watergraph.hydraulics.model;

/**
 * Time options, in seconds.
 *
 * @param durationS kept for export; a scenario has its own
 * @param patternStartS the offset into every pattern at time 0
 * @param ruleStepS 0 for a tenth of the hydraulic step
 * @param startClockTimeS the time of day at time 0
 */
public record TimeOptions(
    long durationS,
    long hydraulicStepS,
    long patternStepS,
    long patternStartS,
    long reportStepS,
    long ruleStepS,
    long startClockTimeS) {
  public static final TimeOptions DEFAULT = new TimeOptions(0, 3600, 3600, 0, 3600, 0, 0);
}
