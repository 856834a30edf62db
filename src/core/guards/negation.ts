import { stem } from "../text/words.js";
import type { Guard, ParsedTitle } from "./guard.js";

const negator =
  /\b(?:not|no|non|never|without|cannot|unable|none|neither|nothing|(?:can|don|doesn|didn|isn|aren|wasn|won|wouldn|couldn|shouldn|hasn|haven)t)\b|n['’`]t\b/gi;

const failure = /\bfail(?:s|ed|ing)? to\b/gi;

const opposites = [
  ...["enable disable", "encode decode", "encrypt decrypt", "import export", "include exclude", "increase decrease"],
  ...[
    "true false",
    "before after",
    "add remove",
    "show hide",
    "first last",
    "min max",
    "minimum maximum",
    "left right",
  ],
  ...["read write", "start stop", "open close", "upload download", "input output", "ascending descending", "get set"],
  ...["fast slow", "faster slower", "same different", "allow prevent", "inside outside", "more less", "top bottom"],
].map((pair) => pair.split(" ").map(stem));

function areOpposites(a: string, b: string): boolean {
  const isPrefixed = (long: string, short: string): boolean =>
    short.length > 3 && long.endsWith(short) && /^(?:un|non|dis|de|in|im|a)$/.test(long.slice(0, -short.length));
  return isPrefixed(a, b) || isPrefixed(b, a) || opposites.some((pair) => pair.includes(a) && pair.includes(b));
}

/** A negation is neither added nor lost, and no word gives way to its opposite. */
export const negation: Guard = {
  name: "negation",
  allows(candidate, { title }) {
    // A title written from the body alone has no negation of its own to keep.
    if (!title.text) return true;
    const keeps = (pattern: RegExp): boolean =>
      candidate.text.match(pattern)?.length === title.text.match(pattern)?.length;
    const [before, after] = [new Set(title.words.map(stem)), new Set(candidate.words.map(stem))];
    const uses = ({ words }: ParsedTitle, root: string): number => words.filter((word) => stem(word) === root).length;
    const added = [...after].filter((root) => uses(candidate, root) > uses(title, root));
    const isFlipped = [...before].some((word) => !after.has(word) && added.some((other) => areOpposites(word, other)));
    return keeps(negator) && keeps(failure) && !isFlipped;
  },
};
