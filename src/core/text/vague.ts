import { languageOf } from "./language.js";
import { contentWords, plainWords, stem } from "./words.js";

const emptyWords = new Set(
  `advice anyone appreciated assignment bad basic beginner broken bug code confused confusing doesn doesnt don dont
  doubt easy error exercise expected fix following going happening help here homework isn isnt issue make need
  needed new newbie no noob not odd out please problem program programming project properly query question quick
  right s script simple small solve someone something strange stuck t trouble understand urgent very weird won wont
  work wrong`
    .split(/\s+/)
    .map(stem),
);

/** "Python code not working" names the trouble and at most a tag, and would fit a million other questions. */
export function isVague(title: string, tags: readonly string[]): boolean {
  const words = contentWords(title);
  const tagWords = tags.flatMap(plainWords);
  const named = words.filter((word) => !emptyWords.has(stem(word)));
  const isTag = (word: string): boolean => tagWords.includes(word) || languageOf([word]) !== undefined;
  return named.length < words.length && named.length <= 1 && named.every(isTag);
}
