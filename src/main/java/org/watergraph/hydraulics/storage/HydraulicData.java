package org.watergraph.hydraulics.storage;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.watergraph.hydraulics.model.Control;
import org.watergraph.hydraulics.model.Curve;
import org.watergraph.hydraulics.model.Demand;
import org.watergraph.hydraulics.model.HydraulicOptions;
import org.watergraph.hydraulics.model.Rule;
import org.watergraph.hydraulics.model.TimeOptions;
import org.watergraph.hydraulics.model.TimePattern;

/**
 * What a simulation needs besides the assets and pipes. A link id, in controls and rules too, is
 * the id of a pipe or of the asset that represents a pump or valve, such as {@code pump:9}.
 *
 * @param defaultPatternId the pattern of an asset that has no entry in {@code demandsByAssetId}
 * @param demandsByAssetId categories, whose total was the asset's {@code demand_lps} at import
 */
public record HydraulicData(
    HydraulicOptions options,
    TimeOptions times,
    @Nullable String defaultPatternId,
    List<TimePattern> patterns,
    List<Curve> curves,
    Map<String, List<Demand>> demandsByAssetId,
    Map<String, NodeParameters> nodesByAssetId,
    Map<String, LinkParameters> linksById,
    List<Control> controls,
    List<Rule> rules) {}
