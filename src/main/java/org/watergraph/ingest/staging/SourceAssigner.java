package org.watergraph.ingest.staging;

import static org.watergraph.ingest.report.InvalidRowException.quoteValue;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.ingest.report.RowLocation;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.AssetRole;

/** Converts the assets that {@code --source} names to sources. */
public final class SourceAssigner {
  private SourceAssigner() {}

  /** Each of {@code names} is an asset id, or else a type. */
  public static void assignSources(StagedNetwork network, List<String> names) {
    for (String name : names) {
      int byId = network.getAssets().findHandle(name);
      int[] assets =
          network.getAssets().isPresent(byId)
              ? new int[] {byId}
              : network
                  .getAssets()
                  .streamHandles()
                  .filter(
                      a ->
                          network.getType(a).equalsIgnoreCase(name)
                              || wasConverted(network, a, name))
                  .toArray();
      if (assets.length == 0 && !network.getAssets().isRejected(byId)) {
        throw InvalidRequestException.forBadInput(
            "--source: no asset has the id or the type " + quoteValue(name));
      }
      for (int asset : assets) {
        if (network.getRole(asset) != AssetRole.SOURCE) {
          RowLocation origin =
              network.getAssets().isNew(asset)
                  ? network.getAssets().getOrigin(asset)
                  : RowLocation.forFile("--source");
          network.put(convertToReservoir(network.getAssets().get(asset)), origin);
        }
      }
    }
  }

  /** Whether an earlier import converted an asset of {@code type} to a source. */
  private static boolean wasConverted(StagedNetwork network, int asset, String type) {
    return network.getRole(asset) == AssetRole.SOURCE
        && type.equalsIgnoreCase(network.getAssets().get(asset).specs().get("subtype"));
  }

  private static AssetRecord convertToReservoir(AssetRecord record) {

    Map<String, String> specs = new LinkedHashMap<>(record.specs());
    specs.putIfAbsent("subtype", record.asset().type());
    return record.toBuilder().set(AssetAttribute.TYPE, "Reservoir").specs(specs).build();
  }
}
