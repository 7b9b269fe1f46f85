import { compileMessage } from "../format.js";

export const peopleMessages = {
  people: {
    title: "Customers to notify",
    others: "Other customers",
    download: "Download list",
    unavailable: "The customers to notify could not be loaded.",
    critical: "Critical",
    address: "Address",
    account: "Account",
    phone: "Phone",
    propertyCount: "Properties",
    properties: compileMessage("{0|# property|# properties}"),
    propertiesInAll: compileMessage("{0|# property|# properties} in all"),
    reasons: {
      failed: "No water: failed",
      segment: "No water: in the work zone",
      dry: "No water",
      already_dry: "Already without water",
      on_storage: "On tank storage",
      already_on_storage: "Already on tank storage",
      low_pressure: "Low pressure",
      downstream: "Downstream",
      contamination: "Possible contamination",
    },
    breakHere: "Break here",
    breakOnNearest: "Break on the nearest main",
    nearestMain: compileMessage("Nearest main, {0} from {1}"),
    manyResults: compileMessage("At least {0} matches. Type more to narrow them."),
    notice: {
      open: "Print notice",
      title: "Notice to customers",
      print: "Print",
      endBeforeStart: "The end must be after the start.",
      kinds: { break: "Main break", planned: "Planned shutdown", outage: "Other outage" },
      fields: {
        kind: "Reason",
        language: "Language",
        start: "Start",
        end: "Expected end",
        streets: "Streets",
        contact: "Utility and phone for questions",
      },
    },
    noticeText: {
      break: {
        title: "Emergency water shutoff",
        summary:
          "We are repairing a broken water main. You may have no water, or low pressure, until the repair is finished.",
      },
      planned: {
        title: "Planned water shutoff",
        summary:
          "We will be working on the water mains. You may have no water, or low pressure, between these times.",
      },
      outage: {
        title: "Water service interruption",
        summary:
          "Part of the water system is out of service. You may have no water, or low pressure, until it is restored.",
      },
      start: "From",
      end: "Expected until",
      unknownEnd: "Not yet known",
      streets: "Streets include",
      contact: "Questions",
      storeWater: "Beforehand, store enough water for drinking, cooking and flushing.",
      advice: [
        "Keep taps closed, and do not run washing machines or dishwashers. Water may return without warning.",
        "When it returns, run a cold tap until the water is clear.",
        "If you need water for medical care, tell us at once.",
      ],
      issued: compileMessage("Issued {0}"),
    },
  },
};
