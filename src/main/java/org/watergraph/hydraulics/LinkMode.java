package org.watergraph.hydraulics;

/** What the hydraulics make of a link, as opposed to the status that it has been given. */
enum LinkMode {
  /** It follows its head-loss function. */
  CONDUCTING,
  /** It holds its pressure or flow setting. */
  REGULATING,
  /** It would carry flow in a direction that it or a full or empty tank does not allow. */
  BLOCKED,
  /** A constant-power pump whose flow has stopped. It stays off until an action starts it. */
  TRIPPED
}
