import { existsSync } from "node:fs";
import { messageOf, RetitleError } from "../core/errors.js";
import { parseSettings, type Settings } from "../core/settings.js";
import { readLimitedText } from "./files/text.js";

const defaultFile = "retitle.json";
const maxBytes = 5_000_000;

/** The settings given, or those of the file named, or of `retitle.json` in the working folder, or none. */
export async function loadSettings(source?: string | Settings): Promise<Settings> {
  const chosen = source ?? (existsSync(defaultFile) ? defaultFile : {});
  const text = typeof chosen === "string" ? await readLimitedText(chosen, maxBytes) : undefined;
  try {
    return parseSettings(text === undefined ? chosen : JSON.parse(text));
  } catch (error) {
    const cause = error instanceof SyntaxError ? `it is not valid JSON (${error.message})` : messageOf(error);
    throw new RetitleError(`cannot use the settings${text === undefined ? "" : ` in ${chosen}`}: ${cause}`);
  }
}
