import { accountMessages } from "./account.js";
import { appMessages } from "./app.js";
import { importMessages } from "./import.js";
import { incidentMessages } from "./incidents.js";
import { peopleMessages } from "./people.js";
import { planningMessages } from "./planning.js";
import { pressureMessages } from "./pressure.js";
import { toolMessages } from "./tools.js";

export const es = {
  ...appMessages,
  ...accountMessages,
  ...toolMessages,
  ...importMessages,
  ...peopleMessages,
  ...planningMessages,
  ...incidentMessages,
  pressure: pressureMessages,
};
