import { isCodeWord, isProseWord } from "../lexicon/english.js";
import { technologyNamed } from "../lexicon/technologies.js";
import { correctionOf } from "../lexicon/typos.js";
import { characterSimilarity } from "../text/diff.js";
import { languageOf } from "../text/language.js";
import { isFunctionWord, stem } from "../text/words.js";
import { type Guard, holdsWhole, type Original, type ParsedTitle } from "./guard.js";

const beyondAscii = /[\p{L}\p{M}\p{N}]*(?:(?![‘’“”–—…\s])[^ -~])[\p{L}\p{M}\p{N}]*/gu;

/** Names that look like plain words (`printf`, `Łukasz`) are not bent, and no word is made up. */
export const spelling: Guard = {
  name: "spelling",
  allows(candidate, original) {
    const { title } = original;
    const added = candidate.words.filter((word) => !title.words.includes(word));
    const removed = original.meantWords.filter((word) => !candidate.words.includes(word));
    return (
      (title.text.match(beyondAscii) ?? []).every((word) => candidate.text.includes(word)) &&
      added.every((word) => isKnown(word, removed, original)) &&
      removed.every((word) => mayGo(word, added, original)) &&
      keepsCaseOfCode(candidate, original)
    );
  },
};

function isKnown(word: string, removed: string[], { contextWords }: Original): boolean {
  if (contextWords.has(word) || isFunctionWord(word) || isContractionPart(word) || /^\d+$/.test(word)) return true;
  const isRespelling =
    word === removed.join("") || removed.some((old) => old.includes(word) || characterSimilarity(old, word) >= 0.7);
  // A technology that the question never mentions is an invention, however well it is spelled.
  if (technologyNamed(word) || isCodeWord(word))
    return isRespelling || removed.some((old) => languageOf([old])?.toLowerCase() === word);
  return isProseWord(word);
}

function isContractionPart(word: string): boolean {
  return /^(?:s|t|(?:do|does|did|is|are|was|wo|would|could|should|has|have)n)$/i.test(word);
}

/** A word may go, but not turn into a near miss, unless it was a slip of the hand. */
function mayGo(word: string, added: string[], { contextWords, codeWords }: Original): boolean {
  // Numbers and technologies have guards of their own.
  if (correctionOf.has(word) || isFunctionWord(word) || /\d/.test(word) || isContractionPart(word)) return true;
  if (technologyNamed(word) || technologyNamed(`.${word}`) || languageOf([word])) return true;
  const nearMisses = added.filter((other) => characterSimilarity(word, other) >= 0.65);
  if (nearMisses.some((other) => technologyNamed(other)) || added.join("").includes(word)) return true;
  if (isProseWord(word)) return nearMisses.every((other) => !codeWords.has(word) || stem(other) === stem(word));
  if (isCodeWord(word)) return false;
  // An unknown word is a name if the body has it too. Otherwise it is a typo, which needs a correction.
  return !contextWords.has(word) && nearMisses.length > 0;
}

function keepsCaseOfCode(candidate: ParsedTitle, { title, context }: Original): boolean {
  const formsIn = (text: string): string[] => text.match(/[A-Za-z]+/g) ?? [];
  const spelledNames = candidate.text.split(/[\s,?:/()'’]+/).filter((word) => technologyNamed(word)?.name === word);
  const rightForms = new Set([title.text, ...spelledNames].flatMap(formsIn));
  return formsIn(candidate.text).every((form) => {
    const isWord = isProseWord(form) || isFunctionWord(form) || isContractionPart(form);
    return isWord || rightForms.has(form) || !title.words.includes(form.toLowerCase()) || holdsWhole(context, form);
  });
}
