import { isFunctionWord, stem } from "../text/words.js";
import type { Guard } from "./guard.js";

/** Each "a to b", with articles left out. */
function moves(words: readonly string[]): string[][] {
  const bare = words.filter((word) => !/^(?:an?|the)$/.test(word));
  return bare.flatMap((word, index) => {
    const ends = [bare[index - 1] ?? "", bare[index + 1] ?? ""];
    return /^(?:to|into|than)$/.test(word) && !ends.some((end) => !end || isFunctionWord(end)) ? [ends.map(stem)] : [];
  });
}

/** "string to int" does not become "int to string". */
export const direction: Guard = {
  name: "direction",
  allows(candidate, { title }) {
    const written = new Set(moves(title.words).map(String));
    return moves(candidate.words).every(([from, to]) => written.has(`${from},${to}`) || !written.has(`${to},${from}`));
  },
};
