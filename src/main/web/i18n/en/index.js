import { shell } from "./app.js";
import { importing } from "./import.js";
import { tools } from "./tools.js";

/** The English catalog. The type checker requires the same keys in every other language. */
export const en = { ...shell, ...tools, ...importing };
