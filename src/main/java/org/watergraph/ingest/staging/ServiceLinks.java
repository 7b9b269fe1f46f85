package org.watergraph.ingest.staging;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.watergraph.model.AssetRole;
import org.watergraph.model.Pipe;

/** Finds the generated pipes {@code link:ID} that a merge must generate again. */
final class ServiceLinks {
  /** A customer with a shorter link lies on its pipe, and finds it again by geometry. */
  private static final double MIN_SERVICE_LENGTH_M = 1e-3;

  private ServiceLinks() {}

  /**
   * Excludes each link whose asset has moved, or that ends where a pipe is replaced.
   *
   * @return the serving pipe's id by the id of each unmoved customer
   */
  static Map<String, String> excludeStaleLinks(
      StagedNetwork staged,
      StagedNetwork stored,
      Replacements replacements,
      Predicate<String> hasMoved) {
    List<String> releasedIds = new ArrayList<>();
    Map<Integer, List<Integer>> customersByTap = new HashMap<>();
    for (int pipe : stored.getPipes().streamHandles().toArray()) {
      String id = stored.getPipes().getId(pipe);
      if (!id.startsWith("link:")
          || stored.getFromAsset(pipe) == StagedRecords.NONE
          || stored.getToAsset(pipe) == StagedRecords.NONE
          || staged.getPipes().isPresent(staged.getPipes().findHandle(id))
          || replacements.excludedPipeIds.contains(id)) {
        continue;
      }
      int asset =
          isLinkOf(id, stored.getAssets().getId(stored.getToAsset(pipe)))
              ? stored.getToAsset(pipe)
              : stored.getFromAsset(pipe);
      String assetId = stored.getAssets().getId(asset);
      int tap =
          stored.getFromAsset(pipe) == asset ? stored.getToAsset(pipe) : stored.getFromAsset(pipe);
      if (!stored.getAssets().isPresent(asset)
          || !stored.getAssets().isPresent(tap)
          || !isLinkOf(id, assetId)) {
        continue;
      }
      boolean moved = hasMoved.test(assetId);
      String tapId = stored.getAssets().getId(tap);
      if (moved || replacements.isReleased(assetId) || replacements.isReleased(tapId)) {
        replacements.excludedPipeIds.add(id);
        replacements.detachedAssetIds.add(assetId);
        if (stored.isClosed(tap)) {
          replacements.pipeCountsByClosedAssetId.merge(tapId, 1, Integer::sum);
        }
        releasedIds.addAll(List.of(assetId, tapId));
        if (!moved
            && stored.getRole(asset) == AssetRole.CUSTOMER
            && stored.getDistanceM(tap, stored.getLng(asset), stored.getLat(asset))
                > MIN_SERVICE_LENGTH_M) {
          customersByTap.computeIfAbsent(tap, key -> new ArrayList<>()).add(asset);
        }
      }
    }
    replacements.releasedAssetIds.addAll(releasedIds);
    return findServingPipes(stored, replacements, customersByTap);
  }

  private static boolean isLinkOf(String pipeId, String assetId) {
    return pipeId.equals("link:" + assetId) || pipeId.startsWith("link:" + assetId + "~");
  }

  /**
   * A tap is the serving pipe's nearest point to its customer. Another pipe at the tap may pass
   * nearer, but none is farther, so the farthest one yields the same tap again.
   */
  private static Map<String, String> findServingPipes(
      StagedNetwork stored, Replacements replacements, Map<Integer, List<Integer>> customersByTap) {
    Map<String, String> replacingIds = new HashMap<>();
    replacements
        .getStoredParts()
        .forEach((id, parts) -> parts.forEach(p -> replacingIds.put(p.record().pipe().id(), id)));
    Map<String, String> pipeIdByCustomer = new HashMap<>();
    Map<Integer, Double> maxDistancesM = new HashMap<>();
    for (int handle : stored.getPipes().streamHandles().toArray()) {
      int from = stored.getFromAsset(handle);
      int to = stored.getToAsset(handle);
      List<Integer> customers = new ArrayList<>(customersByTap.getOrDefault(from, List.of()));
      customers.addAll(customersByTap.getOrDefault(to, List.of()));
      if (customers.isEmpty()
          || stored.getPipes().getId(handle).startsWith("link:")
          || !stored.getAssets().isPresent(from)
          || !stored.getAssets().isPresent(to)) {
        continue;
      }
      Pipe pipe = stored.getPipes().get(handle).pipe();
      for (int customer : customers) {
        double distanceM =
            LineProximity.measurePoint(
                    stored.getGeometry(pipe), stored.getLng(customer), stored.getLat(customer))
                .distanceM();
        if (distanceM > maxDistancesM.getOrDefault(customer, -1.0)) {
          maxDistancesM.put(customer, distanceM);
          pipeIdByCustomer.put(
              stored.getAssets().getId(customer), replacingIds.getOrDefault(pipe.id(), pipe.id()));
        }
      }
    }
    return pipeIdByCustomer;
  }
}
