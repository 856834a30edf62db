import { characterSimilarity } from "../text/diff.js";
import { languageOf } from "../text/language.js";
import { isFunctionWord, stem } from "../text/words.js";
import type { Guard, ParsedTitle } from "./guard.js";

/** The content words of one title that the other has in no form. */
function onlyIn({ words }: ParsedTitle, other: ParsedTitle): string[] {
  const hasForm = (word: string): boolean =>
    other.words.join("").includes(stem(word)) || other.words.some((form) => characterSimilarity(word, form) >= 0.7);
  return words.filter((word) => word.length > 2 && !isFunctionWord(word) && !languageOf([word]) && !hasForm(word));
}

/**
 * "array size" does not become "array width". The model often swaps a word for a related one, and cannot tell a
 * synonym from another subject. A word that the asker uses again in the body was meant.
 */
export const substitution: Guard = {
  name: "substitution",
  allows: (candidate, { title, contextWords }) =>
    onlyIn(candidate, title).length === 0 || !onlyIn(title, candidate).some((word) => contextWords.has(word)),
};
