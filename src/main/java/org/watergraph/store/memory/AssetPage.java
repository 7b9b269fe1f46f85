package org.watergraph.store.memory;

import java.util.Objects;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetRole;
import org.watergraph.model.MissingValues;

/**
 * The attributes of a page of assets. A slot is empty if its asset was removed, or is so far only
 * referenced by a pipe.
 */
final class AssetPage {
  private static final AssetRole[] ROLES = AssetRole.values();

  // An asset's numbers are adjacent, because results read several of them together.
  private static final int LNG = 0;
  private static final int LAT = 1;
  private static final int HEALTH = 2;
  private static final int COST = 3;
  private static final int DEMAND = 4;
  private static final int STRIDE = 5;

  // Packed flags: type (24 bits), criticality (3), role (3), closed, present.
  private static final int PRESENT = 1;
  private static final int CLOSED = 2;
  private static final int ROLE_SHIFT = 2;
  private static final int CRITICALITY_SHIFT = 5;
  private static final int TYPE_SHIFT = 8;

  private final double[] numbers;
  private final int[] flags;
  private final int[] properties;

  private AssetPage(double[] numbers, int[] flags, int[] properties) {
    this.numbers = numbers;
    this.flags = flags;
    this.properties = properties;
  }

  static CopyOnWritePages<AssetPage> createPages() {
    return new CopyOnWritePages<>(
        () ->
            new AssetPage(
                new double[STRIDE * CopyOnWritePages.PAGE_SIZE],
                new int[CopyOnWritePages.PAGE_SIZE],
                new int[CopyOnWritePages.PAGE_SIZE]),
        page -> new AssetPage(page.numbers.clone(), page.flags.clone(), page.properties.clone()));
  }

  @SuppressWarnings("EnumOrdinal") // the ordinal is never persisted
  void setAsset(int slot, Asset asset, int typeCode) {
    numbers[STRIDE * slot + LNG] = asset.lng();
    numbers[STRIDE * slot + LAT] = asset.lat();
    numbers[STRIDE * slot + HEALTH] = MissingValues.toNaN(asset.health());
    numbers[STRIDE * slot + COST] = MissingValues.toNaN(asset.cost());
    numbers[STRIDE * slot + DEMAND] = MissingValues.toNaN(asset.demandLps());
    properties[slot] = Objects.requireNonNullElse(asset.properties(), -1);
    flags[slot] =
        (typeCode << TYPE_SHIFT)
            | ((Objects.requireNonNullElse(asset.criticality(), 0) & 7) << CRITICALITY_SHIFT)
            | (asset.getRole().ordinal() << ROLE_SHIFT)
            | (asset.closed() ? CLOSED : 0)
            | PRESENT;
  }

  void setAsset(int slot, AssetPage other, int otherSlot) {
    System.arraycopy(other.numbers, STRIDE * otherSlot, numbers, STRIDE * slot, STRIDE);
    flags[slot] = other.flags[otherSlot];
    properties[slot] = other.properties[otherSlot];
  }

  void clearSlot(int slot) {
    flags[slot] = 0;
  }

  boolean isPresent(int slot) {
    return (flags[slot] & PRESENT) != 0;
  }

  boolean isClosed(int slot) {
    return (flags[slot] & CLOSED) != 0;
  }

  AssetRole getRole(int slot) {
    return ROLES[(flags[slot] >>> ROLE_SHIFT) & 7];
  }

  int getCriticality(int slot) {
    return (flags[slot] >>> CRITICALITY_SHIFT) & 7;
  }

  /** Returns -1 if unspecified. */
  int getProperties(int slot) {
    return properties[slot];
  }

  int getTypeCode(int slot) {
    return flags[slot] >>> TYPE_SHIFT;
  }

  double getLng(int slot) {
    return numbers[STRIDE * slot + LNG];
  }

  double getLat(int slot) {
    return numbers[STRIDE * slot + LAT];
  }

  double getHealth(int slot) {
    return numbers[STRIDE * slot + HEALTH];
  }

  double getCost(int slot) {
    return numbers[STRIDE * slot + COST];
  }

  double getDemandLps(int slot) {
    return numbers[STRIDE * slot + DEMAND];
  }
}
