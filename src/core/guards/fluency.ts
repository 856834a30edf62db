import { technologyNamed } from "../lexicon/technologies.js";
import { languageOf } from "../text/language.js";
import { type Guard, holdsWhole, type Original } from "./guard.js";

function repeats(words: readonly string[]): number {
  const triples = words.slice(2).map((word, index) => `${words[index]} ${words[index + 1]} ${word}`);
  const names = words.filter((word) => languageOf([word]));
  const doubled = words.filter((word, index) => word === words[index - 1]);
  return doubled.length + triples.length - new Set(triples).size + names.length - new Set(names).size;
}

const doubledMarks = /[?!.]\)?[?!]$|, ?,/;
// The names of F, H, L, M, N, R, S and X open with a vowel, so an abbreviation that starts with one may take "an".
const wrongArticle =
  /\ba ["'`]?(?!eu|one|once)[aeio][a-z]{2}|\ban ["'`]?(?:[bcdgjkpqtvwyzBCDGJKPQTVWYZ]|[flmnrs][aeiou])/;
const danglingEnd = /(?:\b(?:a|an|the|and|or|of|in|to|with|for|from|using|vs)|[,:;(-]) ?\??$/i;

function hasStrayCapital(candidate: string, { title, context }: Original): boolean {
  const words = candidate.split(/[\s,?:/()'’]+/);
  const phrases = words.flatMap((_, from) => [1, 2, 3].map((length) => words.slice(from, from + length).join(" ")));
  const isInName = (form: string): boolean =>
    phrases.some((phrase) => phrase.includes(form) && technologyNamed(phrase));
  const capitalised = candidate.match(/(?<=[\p{L}\p{N},#+)] )[A-Z][A-Za-z]+/gu) ?? [];
  return capitalised.some((form) => !title.text.includes(form) && !holdsWhole(context, form) && !isInName(form));
}

/** The stumbles of a small model: it says a thing twice, stops in the middle of a phrase, or strews capitals. */
export const fluency: Guard = {
  name: "fluency",
  allows(candidate, original) {
    const { title } = original;
    const dangles = danglingEnd.test(candidate.text) && candidate.words.at(-1) !== title.words.at(-1);
    const stutters = doubledMarks.test(candidate.text) && !title.code.some(({ text }) => /[?!,]/.test(text));
    return (
      repeats(candidate.words) <= repeats(title.words) &&
      !dangles &&
      !stutters &&
      (!wrongArticle.test(candidate.text) || wrongArticle.test(title.text)) &&
      !hasStrayCapital(candidate.text, original)
    );
  },
};
