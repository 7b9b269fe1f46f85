package org.watergraph.hydraulics.headloss;

/** The head at a link's start node minus the head at its end node. Immutable. */
public interface HeadLossFunction {
  void evaluateAt(double flowLps, HeadLoss result);
}
