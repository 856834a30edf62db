import titleWords from "./title-words.json" with { type: "json" };

export const proseWords: ReadonlySet<string> = new Set(titleWords.prose.split(" "));
const code = new Set(titleWords.code.split(" "));

/** An ordinary word of titles, which takes a capital when it opens one. */
export function isProseWord(word: string): boolean {
  const lower = word.toLowerCase();
  return proseWords.has(lower) || lower === "a" || lower === "i";
}

/** A name that looks like a word but whose every letter counts, such as `printf` or `onclick`. */
export function isCodeWord(word: string): boolean {
  return code.has(word.toLowerCase());
}
