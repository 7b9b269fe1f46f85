package org.watergraph.simulation.network;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.Deadline;
import org.watergraph.geo.Earth;
import org.watergraph.geo.Line;
import org.watergraph.hydraulics.storage.HydraulicRowDecoder;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.HistoryEntry;
import org.watergraph.model.HydraulicRow;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeAttribute;
import org.watergraph.model.PipeRecord;
import org.watergraph.model.RecordStream;

/** Keeps the part of a registry's records that a simulation needs. It skips dangling pipes. */
public final class RecordCollector implements RecordStream.Sink {
  private final Map<String, Asset> assetsById = new HashMap<>();
  private final List<Asset> assets = new ArrayList<>();
  private final List<AssetValues> assetValues = new ArrayList<>();
  private final List<Pipe> pipes = new ArrayList<>();
  private final List<PipeValues> pipeValues = new ArrayList<>();
  private final List<HydraulicRow> rows = new ArrayList<>();
  private final BiConsumer<String, Line> geometryConsumer;

  record AssetValues(
      @Nullable Double elevationM,
      @Nullable Double headM,
      @Nullable Double diameterM,
      @Nullable Double volumeM3,
      @Nullable Double levelM,
      @Nullable Double minLevelM,
      @Nullable Double maxLevelM) {}

  /** {@code lengthM} is the explicit length, or else that of the geometry. */
  record PipeValues(double lengthM, @Nullable Double roughness, @Nullable PipeMaterial material) {}

  public RecordCollector() {
    this((id, geometry) -> {});
  }

  /** Passes each explicit geometry to {@code geometryConsumer}, with its pipe's id. */
  public RecordCollector(BiConsumer<String, Line> geometryConsumer) {
    this.geometryConsumer = geometryConsumer;
  }

  @Override
  public void acceptAsset(AssetRecord record) {
    Deadline.checkPeriodically(assets.size());
    assetsById.put(record.asset().id(), record.asset());
    assets.add(record.asset());
    assetValues.add(
        new AssetValues(
            record.getDouble(AssetAttribute.ELEVATION_M),
            record.getDouble(AssetAttribute.HEAD_M),
            record.getDouble(AssetAttribute.DIAMETER_M),
            record.getDouble(AssetAttribute.VOLUME_M3),
            record.getDouble(AssetAttribute.LEVEL_M),
            record.getDouble(AssetAttribute.MIN_LEVEL_M),
            record.getDouble(AssetAttribute.MAX_LEVEL_M)));
  }

  @Override
  public void acceptPipe(PipeRecord record) {
    Deadline.checkPeriodically(pipes.size());
    Pipe pipe = record.pipe();
    Asset from = assetsById.get(pipe.from());
    Asset to = assetsById.get(pipe.to());
    if (from == null || to == null) {
      return;
    } else if (pipe.geometry() != null) {
      geometryConsumer.accept(pipe.id(), pipe.geometry());
    }
    // Sharing the assets' id strings and dropping the geometry halves the retained size.
    pipes.add(
        Pipe.builder(pipe.id(), from.id(), to.id())
            .twoWay(pipe.twoWay())
            .closed(pipe.closed())
            .lengthM(pipe.lengthM())
            .diameterMm(pipe.diameterMm())
            .build());
    Double roughness = record.getDouble(PipeAttribute.ROUGHNESS);
    String material = record.getText(PipeAttribute.MATERIAL);
    pipeValues.add(
        new PipeValues(
            computeLengthM(pipe, from, to),
            roughness,
            material == null || (roughness != null && roughness > 0)
                ? null
                : PipeMaterial.parseMaterial(material)));
  }

  @Override
  public void acceptHistory(HistoryEntry entry) {}

  @Override
  public void acceptHydraulicRow(HydraulicRow row) {
    rows.add(row);
  }

  /** Builds the model from the records received so far. */
  public AssembledNetwork assembleNetwork() {
    return new ModelAssembler(
            new NetworkData(
                new NetworkIndex(assets, pipes),
                assetValues,
                pipeValues,
                HydraulicRowDecoder.decodeRows(rows),
                !rows.isEmpty()))
        .assembleNetwork();
  }

  private static double computeLengthM(Pipe pipe, Asset from, Asset to) {
    if (pipe.lengthM() != null) {
      return pipe.lengthM();
    }
    return pipe.geometry() == null
        ? Earth.getDistanceM(from.lng(), from.lat(), to.lng(), to.lat())
        : pipe.geometry().getLengthM();
  }
}
