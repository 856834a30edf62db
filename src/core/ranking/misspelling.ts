import type { Original } from "../guards/guard.js";
import { isCodeWord, isProseWord, proseWords } from "../lexicon/english.js";
import { technologyNamed } from "../lexicon/technologies.js";
import { stem } from "../text/words.js";

/** Four letters or more, with no inner capital and no sign of code beside them. */
const plainWord = /(?<![^\s(])[A-Za-z][a-z]{3,}(?=[\s,?!:)]|\.?$)/g;

/**
 * Where the right spelling of a word that seems misspelt is found, if the title has one. Editors often leave a poor
 * title's case as it is, but seldom a misspelling, and the network takes most misspellings for names.
 */
export function misspellingShownBy({ title, contextWords, style }: Original): "body" | "lexicon" | undefined {
  const shielded = style.shielded(title.text);
  const unknown = [...title.text.matchAll(plainWord)]
    .filter(({ index }) => !shielded.some(({ start, end }) => start <= index && index < end))
    .map(([form]) => form.toLowerCase())
    .filter((word) => !isProseWord(word) && !isCodeWord(word) && !technologyNamed(word) && !contextWords.has(word));

  const shownBy = unknown.map((word) => {
    const [inBody, inLexicon] = [slipsOf(word, contextWords), slipsOf(word, proseWords)];
    // A rare plural or participle of a known word is no slip.
    if ([...inBody, ...inLexicon].some((other) => stem(other) === stem(word))) return undefined;
    return inBody.length > 0 ? "body" : inLexicon.length > 0 ? "lexicon" : undefined;
  });
  return shownBy.includes("body") ? "body" : shownBy.find(Boolean);
}

function slipsOf(word: string, known: ReadonlySet<string>): string[] {
  return [...known].filter((other) => Math.abs(other.length - word.length) <= 1 && isOneSlipApart(word, other));
}

/** The same, once each has lost at most one letter. */
function isOneSlipApart(first: string, second: string): boolean {
  const shorter = Math.min(first.length, second.length);
  let [head, tail] = [0, 0];
  while (head < shorter && first[head] === second[head]) head++;
  while (head + tail < shorter && first.at(-1 - tail) === second.at(-1 - tail)) tail++;
  if (first.length !== second.length) return head + tail === shorter;
  const [a, b] = [first.slice(head, shorter - tail), second.slice(head, shorter - tail)];
  return a.slice(1) === b.slice(0, -1) || a.slice(0, -1) === b.slice(1);
}
