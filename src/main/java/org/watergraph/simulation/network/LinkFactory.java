package org.watergraph.simulation.network;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.storage.LinkParameters;
import org.watergraph.model.Pipe;
import org.watergraph.simulation.network.RecordCollector.PipeValues;

/** Creates the link of a pipe or device. A placeholder stands for a missing value. */
final class LinkFactory {
  /** The diameter of a link with no length, which has no friction. */
  private static final double CONNECTOR_DIAMETER_MM = 1000;

  /** A smaller roughness belongs to another formula, which only the stored options can name. */
  private static final double MIN_HAZEN_WILLIAMS_C = 20;

  /** The id of a part of a split pipe, which begins with that of the original. */
  private static final Pattern PART_ID = Pattern.compile("(.+):\\d+");

  private final NetworkData data;
  private final NetworkIndex network;

  /** The first part of each split pipe that has lost its id, by that id. */
  private final Map<String, String> firstPartIds = new HashMap<>();

  LinkFactory(NetworkData data) {
    this.data = data;
    network = data.network;
    for (int pipe = 0; pipe < network.getPipeCount(); pipe++) {
      String originalId = findOriginalId(network.getPipe(pipe).id());
      if (originalId != null && network.findPipe(originalId) == NetworkIndex.ABSENT) {
        firstPartIds.putIfAbsent(originalId, network.getPipe(pipe).id());
      }
    }
  }

  /** Returns the pipe that takes the controls, minor loss and initial status of {@code id}. */
  String resolvePipeId(String id) {
    return firstPartIds.getOrDefault(id, id);
  }

  Link createPipe(int index, String fromId, String toId) {
    Pipe pipe = network.getPipe(index);
    double lengthM = data.getLengthM(index);
    Double diameterMm = discardUnknown(pipe.diameterMm());
    if (diameterMm == null && lengthM > 0) {
      data.reportPipe(isServicePipe(index) ? data.estimated : data.missing, "diameter_mm", index);
      lengthM = 0;
    }
    String originalId = Objects.requireNonNullElse(findOriginalId(pipe.id()), pipe.id());
    LinkParameters inherited = getParameters(originalId, LinkParameters.DEFAULT);
    LinkParameters own =
        getParameters(
            pipe.id(),
            resolvePipeId(originalId).equals(pipe.id()) ? inherited : LinkParameters.DEFAULT);
    LinkParameters leakage = getParameters(pipe.id(), inherited);
    // A valve layer's stub copies its link's direction, but only the link itself may block flow.
    boolean isStub =
        lengthM == 0 && (pipe.id().startsWith("iso:") || data.isDeviceConnector(index));
    return new Link.Pipe(
        pipe.id(),
        fromId,
        toId,
        own.initialStatus(),
        lengthM,
        diameterMm == null ? CONNECTOR_DIAMETER_MM : diameterMm,
        resolveRoughness(index, lengthM > 0),
        own.minorLoss(),
        !pipe.twoWay() && !isStub,
        leakage.leakAreaMm2(),
        leakage.leakExpansionMm2PerM());
  }

  Link createDevice(int asset, LinkParameters device, String id, String fromId, String toId) {
    if (device.type() == LinkParameters.Type.PUMP) {
      return new Link.Pump(
          id,
          fromId,
          toId,
          device.initialStatus(),
          device.curveId(),
          device.powerKw(),
          device.setting(),
          device.speedPatternId());
    }
    double diameterMm =
        Arrays.stream(network.getIncidentPipes(asset))
            .mapToObj(pipe -> network.getPipe(pipe).diameterMm())
            .filter(Objects::nonNull)
            .mapToDouble(Double::doubleValue)
            .min()
            .orElseGet(
                () -> {
                  data.reportAsset(data.missing, "diameter_mm", asset);
                  return CONNECTOR_DIAMETER_MM;
                });
    return new Link.Valve(
        id,
        fromId,
        toId,
        device.initialStatus(),
        device.type().toValveType(),
        diameterMm,
        device.setting(),
        device.minorLoss(),
        device.curveId());
  }

  private double resolveRoughness(int pipe, boolean hasFriction) {
    PipeValues values = data.pipeValues.get(pipe);
    Double roughness = discardUnknown(values.roughness());
    if (roughness != null) {
      if (!data.hasStoredModel && roughness < MIN_HAZEN_WILLIAMS_C) {
        data.reportPipe(data.missing, "roughness", pipe);
      }
      return roughness;
    } else if (hasFriction) {
      data.reportPipe(
          data.estimated, values.material() == null ? "roughness_default" : "roughness", pipe);
    }
    return Objects.requireNonNullElse(values.material(), PipeMaterial.DEFAULT)
        .getRoughness(data.hydraulics.options().headLossFormula());
  }

  private @Nullable Double discardUnknown(@Nullable Double value) {
    return !data.hasStoredModel && value != null && value == 0 ? null : value;
  }

  /** Whether it leads only to one junction, so that its friction affects no other. */
  private boolean isServicePipe(int pipe) {
    return isLeaf(network.getFromAsset(pipe)) || isLeaf(network.getToAsset(pipe));
  }

  private boolean isLeaf(int asset) {
    return !network.getAsset(asset).getRole().isSupply() && network.getDegree(asset) == 1;
  }

  private LinkParameters getParameters(String pipeId, LinkParameters fallback) {
    LinkParameters parameters = data.hydraulics.linksById().get(pipeId);
    return parameters != null && parameters.type().isPipe() ? parameters : fallback;
  }

  private static @Nullable String findOriginalId(String pipeId) {
    Matcher matcher = PART_ID.matcher(pipeId);
    return matcher.matches() ? matcher.group(1) : null;
  }
}
