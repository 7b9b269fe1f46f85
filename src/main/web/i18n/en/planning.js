import { compileMessage } from "../format.js";

/** English messages of the rankings, the valve sites and contamination. */
export const planningMessages = {
  rankingNotices: {
    no_valves:
      "This network has no valves, so no repair can be isolated. If they are missing, import them with it.",
    no_customers:
      "This network has no customers, so every count is zero and the order says nothing.",
    no_breaks: "No break is on record, so the order is by customers.",
    history_unavailable: "A database is unavailable, so risks and dates are left out.",
    no_more_sites: "No further single valve would lower the average.",
    search_limited:
      "The search reached its limit. Each average is exact, but a better site may exist.",
  },
  segments: {
    headlines: {
      customers: compileMessage(
        "{0|No segments|# segment|# segments, by customers out in a repair}",
      ),
      risk: compileMessage("{0|No segments|# segment|# segments, by risk}"),
    },
    orders: { customers: "By customers", risk: "By risk" },
    columns: ["Segment with pipe", "Out", "On storage", "Valves"],
    risk: "Risk",
    critical: compileMessage("{0} critical"),
    hint: "A repair shuts a whole segment. Tap a row for its isolation.",
    riskNote: "Risk is breaks a year times properties out.",
    classes: {
      customers: {
        atLeast: compileMessage("Customers out: {0} or more"),
        below: compileMessage("Customers out: under {0}"),
        none: "No customers out",
      },
      risk: {
        atLeast: compileMessage("Risk: {0} or more"),
        below: compileMessage("Risk: under {0}"),
        none: "No risk on record",
      },
    },
  },
  pressureSweep: {
    states: {
      none: compileMessage("Which repairs leave customers on low pressure?"),
      running: compileMessage("Simulated {1} of {0} segments"),
      completed: compileMessage(
        "{0|No segments|# segment|# segments}, by customers out or on low pressure",
      ),
      cancelled: compileMessage("The simulations were cancelled."),
      failed: compileMessage("The simulations failed. The server's log says why."),
      stale: compileMessage("The network has changed since the last simulations."),
    },
    hint: "Each segment is shut for a day in the hydraulic model. This goes on if you leave the page.",
    start: "Simulate every segment",
    cancel: "Cancel",
    interval: compileMessage("Each is shut for {0} h, from hour {1} of the model."),
    columns: ["Segment with pipe", "Out", "Low pressure"],
    unknown: "Not solved",
  },
  valves: {
    headline: compileMessage("{0|No valves to rank|# valve|# valves, by the harm if stuck}"),
    columns: ["Valve", "Extra customers", "Last operated"],
    noRecord: "No record",
    hint: "Tap a row for its worst isolation, with that valve stuck.",
    download: "Exercising programme",
  },
  valveSites: {
    headline: compileMessage(
      "{0|# new valve cuts|# new valves cut} the average repair from {1} customers out to {2}",
    ),
    noSites: "No new valve to propose",
    counts: { 10: "Up to 10", 25: "Up to 25", 50: "Up to 50" },
    columns: ["On pipe", "Average out", "Cut so far"],
    beside: compileMessage("beside {0}"),
    marker: "Proposed valve",
    chartCaption: "Average customers out, by number of new valves",
    hint: "Tap a row to try an isolation with that valve and those above it.",
    note: "The average is over all open pipes, weighted by length.",
    tryValve: "Try this valve",
    back: "All proposed valves",
    breakHere: "Try a break here",
    trialHeadline: compileMessage(
      "A break at {0}: {1|no customers|# customer|# customers} out, against {2} today",
    ),
    trialNote: compileMessage(
      "This is a trial with {0|# valve that does|# valves that do} not exist. Nothing is saved.",
    ),
    trialHint: "Tap another pipe to move the break.",
    before: "Out today",
    after: compileMessage("With {0|# new valve|# new valves}"),
    newValve: compileMessage("New valve on {0}, beside {1}"),
  },
  contamination: {
    open: "Who could get this water?",
    estimatedBlastRadius:
      "Flow directions here are estimated, so this water may reach more customers than are shown downstream.",
    selectStart: "Tap the asset or pipe where the water is contaminated, or search for it.",
    start: "Contaminated",
    addStart: "Contaminated here",
    removeStart: "Not contaminated",
    addHint: "To add another contaminated asset or pipe, tap it on the map.",
    headline: compileMessage("{0|No customers|# customer|# customers} could get this water"),
    tiles: { possible: "Could get it", normal: "Normally get it" },
    note: "Notify everyone who could get it: flow can reverse.",
    downloadList: "Customers to notify",
    downloadPolygon: "Notice area",
    valves: "Valves to contain it",
    valvesNote: "Closing them stops further spread. It does not shorten the list to notify.",
    noValves: "There is no valve to close around it.",
    sourcesInside: compileMessage(
      "No valve separates it from {0|# source or tank|# sources or tanks}.",
    ),
    sourcesInsideTitle: "Sources and tanks inside the valves",
    critical: "Critical sites that could get it",
    possibleAssets: "Assets that could get it",
    normalAssets: "Assets that normally get it",
  },
};
