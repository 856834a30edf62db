import { isKnownWord } from "../lexicon/spelling.js";
import { hasSubstance, type Token } from "../parse/token.js";
import { characterSimilarity } from "../text/diff.js";
import { stem, wordSet } from "../text/words.js";
import type { Step } from "./step.js";

export const numerals = "zero one two three four five six seven eight nine ten".split(" ");
const presentNegators = wordSet("not don't doesn't isn't aren't");
/** Real words that people write for one another. */
const confused = wordSet("then/than form/from its/it's loose/lose loosing/losing to/too were/where weather/whether");
export const leastSimilarity = 0.75;

const rootOf = ({ lower }: Token): string => stem(lower.replace(/ie[sd]$/, "y").replace(/^us(?:e[sd]?|ing)$/, "use"));

export function isSameWord(was: Token, now: Token): boolean {
  return was.lower === now.lower || formKind(was, now) !== undefined;
}

/** What has changed between two tokens that are the same word. */
export function pairKind(was: Token, now: Token): Step["kind"] {
  if (was.lower !== now.lower) return formKind(was, now)!;
  if (was.text !== now.text) return "case";
  return was.gap === now.gap || was.start === 0 || now.start === 0 ? "same" : "spacing";
}

function formKind(was: Token, now: Token): Step["kind"] | undefined {
  if (was.kind === "negator" && now.kind === "negator") {
    if (was.lower.replace(/['’]/, "") === now.lower.replace(/['’]/, "")) return "spelling";
    return presentNegators.has(was.lower) && presentNegators.has(now.lower) ? "auxiliary" : "wording";
  }
  if (was.technology) return was.technology === now.technology ? "spelling" : undefined;
  if (numerals[Number(was.text)] === now.lower || numerals[Number(now.text)] === was.lower) return "numeral";
  if (was.kind !== "word" || (now.kind !== "word" && now.kind !== "technology")) return undefined;
  if (confused.has(`${was.lower}/${now.lower}`)) return "spelling";
  if (was.lower[0] !== now.lower[0] || !(hasSubstance(was) || hasSubstance(now))) return undefined;
  if (isKnownWord(was.lower)) return now.kind === "word" && rootOf(was) === rootOf(now) ? "inflection" : undefined;
  return characterSimilarity(was.lower, now.lower) >= leastSimilarity ? "spelling" : undefined;
}
