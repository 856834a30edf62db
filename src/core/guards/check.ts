import { balance } from "./balance.js";
import { code } from "./code.js";
import { direction } from "./direction.js";
import { fluency } from "./fluency.js";
import { type Guard, type Original, parseTitle } from "./guard.js";
import { length } from "./length.js";
import { names } from "./names.js";
import { negation } from "./negation.js";
import { numbers } from "./numbers.js";
import { protectedWords } from "./protected-words.js";
import { qualifiers } from "./qualifiers.js";
import { spelling } from "./spelling.js";
import { subjects } from "./subjects.js";
import { substitution } from "./substitution.js";

const guards: readonly Guard[] = [
  length,
  protectedWords,
  code,
  numbers,
  negation,
  balance,
  direction,
  spelling,
  subjects,
  names,
  qualifiers,
  substitution,
  fluency,
];

/** The name of the first guard that refuses a candidate, or nothing when it is safe to offer. */
export function refusal(candidate: string, original: Original): string | undefined {
  const parsed = parseTitle(candidate);
  return guards.find((guard) => !guard.allows(parsed, original))?.name;
}
