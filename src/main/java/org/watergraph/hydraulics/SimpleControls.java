package org.watergraph.hydraulics;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.watergraph.hydraulics.model.Control;

/** Applies a component's simple controls to one run, and predicts when they next act. */
final class SimpleControls {
  static final long DAY_S = 86_400;
  private static final int NO_NODE = -1;

  /** Controls that undo each other's trigger stop after this many rounds in one time step. */
  private static final int MAX_PRESSURE_ROUNDS = 10;

  private final CompiledComponent component;
  private final HydraulicState state;
  private final List<BoundControl> controls;
  private int pressureRoundCount;

  private record BoundControl(Control definition, int link, int node, @Nullable TankStorage tank) {}

  SimpleControls(CompiledComponent component, HydraulicState state) {
    this.component = component;
    this.state = state;
    controls = component.controls.stream().map(this::bindControl).toList();
  }

  /** Applies the controls on time and tank level, which are known before the state is solved. */
  void applyScheduledControls() {
    pressureRoundCount = 0;
    for (BoundControl control : controls) {
      if (control.node == NO_NODE ? getTimeToTriggerS(control) == 0 : isLevelReached(control)) {
        state.applyAction(control.link, control.definition.action());
      }
    }
  }

  /** Applies the controls on pressure, and returns whether any changed a link. */
  boolean applyPressureControls() {
    if (pressureRoundCount == MAX_PRESSURE_ROUNDS) {
      return false;
    }
    boolean changed = false;
    for (BoundControl control : controls) {
      if (control.node != NO_NODE
          && control.tank == null
          && getDirection(control)
                  * (state.getPressureM(control.node) - control.definition.threshold())
              >= -ModeSelector.HEAD_TOLERANCE_M) {
        changed |= state.applyAction(control.link, control.definition.action());
      }
    }
    pressureRoundCount += changed ? 1 : 0;
    return changed;
  }

  /** Shortens a time step so that it ends when a control would change a link. */
  long limitStep(long maxStepS) {
    long stepS = maxStepS;
    for (BoundControl control : controls) {
      long delayS = getTimeToTriggerS(control);
      if (delayS > 0
          && delayS < stepS
          && (state.isChangedBy(control.link, control.definition.action())
              || state.modes[control.link] == LinkMode.BLOCKED)) {
        stepS = delayS;
      }
    }
    return stepS;
  }

  /** Negative if the trigger has passed or cannot be predicted. */
  private long getTimeToTriggerS(BoundControl control) {
    long thresholdS = (long) control.definition.threshold();
    return switch (control.definition.trigger()) {
      case TIME -> thresholdS - state.timeS;
      case CLOCK_TIME ->
          Math.floorMod(
              thresholdS - state.timeS - component.index.model.times().startClockTimeS(), DAY_S);
      case ABOVE, BELOW ->
          control.tank == null || getDirection(control) * state.netInflowLps[control.node] <= 0
              ? -1
              : Math.round(control.tank.getTimeToHeadS(state, getThresholdHeadM(control)));
    };
  }

  /** Steps are whole seconds, so a level that is within one second's flow counts as reached. */
  private boolean isLevelReached(BoundControl control) {
    TankStorage tank = control.tank;
    return tank != null
        && getDirection(control)
                * (tank.getVolumeL(getThresholdHeadM(control))
                    - tank.getVolumeL(state.headM[control.node]))
            <= Math.abs(state.netInflowLps[control.node]);
  }

  private double getThresholdHeadM(BoundControl control) {
    return component.elevationM[control.node] + control.definition.threshold();
  }

  private static int getDirection(BoundControl control) {
    return control.definition.trigger() == Control.Trigger.ABOVE ? 1 : -1;
  }

  private BoundControl bindControl(Control control) {
    int node =
        switch (control.trigger()) {
          case ABOVE, BELOW -> component.getNode(control.nodeId());
          case TIME, CLOCK_TIME -> NO_NODE;
        };
    return new BoundControl(
        control,
        component.getLink(control.action().linkId()),
        node,
        node == NO_NODE ? null : component.findTank(node));
  }
}
