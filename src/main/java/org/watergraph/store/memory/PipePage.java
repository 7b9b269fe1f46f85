package org.watergraph.store.memory;

import org.jspecify.annotations.Nullable;
import org.watergraph.geo.Line;
import org.watergraph.model.MissingValues;
import org.watergraph.model.Pipe;

/** The attributes of a page of pipes. */
final class PipePage {
  private static final int PRESENT = 1;
  private static final int TWO_WAY = 2;
  private static final int CLOSED = 4;

  private int[] endpoints = new int[2 * CopyOnWritePages.PAGE_SIZE];
  private double[] dimensions = new double[2 * CopyOnWritePages.PAGE_SIZE];
  private byte[] flags = new byte[CopyOnWritePages.PAGE_SIZE];
  private @Nullable Line[] geometries = new Line[CopyOnWritePages.PAGE_SIZE];

  static CopyOnWritePages<PipePage> createPages() {
    return new CopyOnWritePages<>(PipePage::new, PipePage::createCopy);
  }

  private PipePage createCopy() {
    PipePage copy = new PipePage();
    copy.endpoints = endpoints.clone();
    copy.dimensions = dimensions.clone();
    copy.flags = flags.clone();
    System.arraycopy(geometries, 0, copy.geometries, 0, CopyOnWritePages.PAGE_SIZE);
    return copy;
  }

  /** Sets every attribute except the endpoints. */
  void setPipe(int slot, Pipe pipe) {
    dimensions[2 * slot] = MissingValues.toNaN(pipe.lengthM());
    dimensions[2 * slot + 1] = MissingValues.toNaN(pipe.diameterMm());
    flags[slot] = (byte) (PRESENT | (pipe.twoWay() ? TWO_WAY : 0) | (pipe.closed() ? CLOSED : 0));
    geometries[slot] = pipe.geometry();
  }

  void setEndpoints(int slot, int from, int to) {
    endpoints[2 * slot] = from;
    endpoints[2 * slot + 1] = to;
  }

  void clearSlot(int slot) {
    flags[slot] = 0;
    geometries[slot] = null;
  }

  boolean isPresent(int slot) {
    return (flags[slot] & PRESENT) != 0;
  }

  boolean isTwoWay(int slot) {
    return (flags[slot] & TWO_WAY) != 0;
  }

  boolean isClosed(int slot) {
    return (flags[slot] & CLOSED) != 0;
  }

  int getFromAsset(int slot) {
    return endpoints[2 * slot];
  }

  int getToAsset(int slot) {
    return endpoints[2 * slot + 1];
  }

  double getLengthM(int slot) {
    return dimensions[2 * slot];
  }

  double getDiameterMm(int slot) {
    return dimensions[2 * slot + 1];
  }

  @Nullable Line getGeometry(int slot) {
    return geometries[slot];
  }
}
