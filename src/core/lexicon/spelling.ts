import { stem } from "../text/words.js";
import { commonWordRank, isProseWord, lookalikes } from "./english.js";
import { slipsOf } from "./slips.js";
import { technologyNamed } from "./technologies.js";
import { knownTypos } from "./typos.js";

/** The likelier of two corrections must be this many times higher in the order of common words. */
const clearLead = 4;

export function isKnownWord(word: string): boolean {
  return isProseWord(word) || lookalikes.has(word) || technologyNamed(word) !== undefined;
}

/** What a lower-case word is a misspelling of, if that is clear. A word that the post uses again was meant. */
export function correctionOf(word: string, postWords: ReadonlySet<string>): string | undefined {
  if (knownTypos.has(word)) return knownTypos.get(word);
  if (!/^[a-z]+$/.test(word) || isKnownWord(word) || postWords.has(word)) return undefined;
  const meant = [...new Set(slipsOf(word))];
  const inPost = meant.filter((other) => postWords.has(other) && isKnownWord(other));
  if (inPost.length === 1) return inPost[0];
  const rankOf = (other: string): number => commonWordRank.get(other) ?? Number.POSITIVE_INFINITY;
  const [first, second] = meant.filter((other) => commonWordRank.has(other)).sort((a, b) => rankOf(a) - rankOf(b));
  const isClear = first && (!second || rankOf(second) > clearLead * rankOf(first));
  return isClear && (stem(first) === stem(word) || !isMadeOfWords(word)) ? first : undefined;
}

/** `oneline` and `servoing` are coined, and no slips for `online` and `serving`. */
function isMadeOfWords(word: string): boolean {
  const isWhole = (part: string): boolean => part.length > 2 && commonWordRank.has(part);
  return [...word].some((_, at) => isWhole(word.slice(0, at)) && (isWhole(word.slice(at)) || word.slice(at) === "ing"));
}
