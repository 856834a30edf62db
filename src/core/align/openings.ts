import { isVerb } from "../lexicon/english.js";
import type { Token } from "../parse/token.js";

/** Ways to begin that all ask how something is done. */
const openings = [
  ...["how to", "how do i", "how can i", "how do you", "how can you", "how do we", "how can we", "how would i"],
  ...["how i can", "how we can", "how do i to", "how can i to", "how can", "how do", "how i", "how"],
  ...["i want to", "i need to", "i would like to", "i am trying to", "i'm trying to", "want to", "need to"],
  ...["trying to", "need help to", "i need help to", "help me to", "is there a way to", "is there any way to"],
]
  .map((opening) => opening.split(" "))
  .sort((a, b) => b.length - a.length);

/** How many tokens a title spends on such an opening. */
export function openingLength(tokens: readonly Token[]): number {
  const fits = (words: string[]): boolean =>
    words.every((word, at) => tokens[at]?.lower === word) &&
    // "How can threads share" and "How are" go on with a subject.
    (/^(?:to|i|you|we)$/.test(words.at(-1)!) || isVerb(tokens[words.length]?.lower ?? ""));
  return openings.find(fits)?.length ?? 0;
}
