import { type Guard, holdsWhole } from "./guard.js";

const spelledOut = "zero one two three four five six seven eight nine ten".split(" ");

function numbersIn(text: string): string[] {
  return text.match(/(?:(?<![\w.)\]-])-)?\d+(?:[.,:]\d+|\.x\b)*(?:\+(?!\w)|%)?/g) ?? [];
}

/** Numbers and versions stay, in their order, and a new one must come from the question. */
export const numbers: Guard = {
  name: "numbers",
  allows(candidate, { title, context }) {
    const isSpelledOut = (number: string): boolean => candidate.words.includes(spelledOut[Number(number)] ?? "");
    const written = numbersIn(candidate.text);
    const wanted = numbersIn(title.text).filter((number) => written.includes(number) || !isSpelledOut(number));
    let kept = 0;
    for (const number of written) {
      if (number === wanted[kept]) kept += 1;
      else if (!numbersIn(context).includes(number)) return false;
    }
    const counts = (words: string[]): string[] => words.filter((word) => spelledOut.indexOf(word) > 1);
    const hasSource = (word: string): boolean =>
      title.words.includes(word) ||
      numbersIn(title.text).includes(String(spelledOut.indexOf(word))) ||
      holdsWhole(context, word);
    return kept === wanted.length && counts(candidate.words).every(hasSource);
  },
};
