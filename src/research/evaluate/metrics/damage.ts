import { technologyNamed } from "../../../core/lexicon/technologies.js";
import type { Question } from "../../../core/question.js";

// Written apart from the checks on purpose: a measure that shared their code would share their blind spots.

export const damageKinds = ["identifiers", "numbers", "negations", "characters"] as const;
export type DamageKind = (typeof damageKinds)[number];

const identifier = /[A-Za-z_$][\w$]*(?:(?:\.|::|->)[A-Za-z_$][\w$]*)*/g;
const shapedLikeCode = /[a-z][A-Z]|\w_|_\w|\$\w|\w(?:\.|::|->)\w/;
const negation =
  /\b(?:not|no|never|without|cannot|unable|cant|dont|doesnt|didnt|isnt|arent|wasnt|wont|wouldnt|couldnt|shouldnt|hasnt|havent)\b|n['’]t\b/i;
const fragile = /[{}<>\\^~`]|(?![a-z])\p{L}/giu;

const letters = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, "");
const numbersIn = (text: string): string[] => text.match(/\d+(?:\.\d+)*/g) ?? [];

/** Finds how a suggestion garbles a question's title. Leaving a whole word out is an edit, and no damage. */
export function damageFinder({ title, body = "", tags = [] }: Question): (suggestion: string) => DamageKind[] {
  const question = [title, body, ...tags].join(" ");
  const titleNumbers = numbersIn(title);
  const fragileWords = title.split(/\s+/).filter((word) => word.search(fragile) >= 0);

  const isBent = (name: string): boolean =>
    shapedLikeCode.test(name) && !question.includes(name) && !technologyNamed(name.replace(/\d+$/, ""));

  const checks: Record<DamageKind, (suggestion: string) => boolean> = {
    identifiers: (suggestion) => (suggestion.match(identifier) ?? []).some(isBent),
    numbers(suggestion) {
      const numbers = numbersIn(suggestion);
      const isInvented = (number: string): boolean =>
        !titleNumbers.includes(number) && !numbersIn(body).includes(number);
      const order = (list: string[], other: string[]): string =>
        [...new Set(list)].filter((n) => other.includes(n)).join();
      return numbers.some(isInvented) || order(numbers, titleNumbers) !== order(titleNumbers, numbers);
    },
    negations: (suggestion) => title !== "" && negation.test(suggestion) !== negation.test(title),
    characters: (suggestion) =>
      fragileWords.some((word) => {
        const lost = (word.match(fragile) ?? []).some((character) => !suggestion.includes(character));
        return lost && letters(suggestion).includes(letters(word));
      }),
  };
  return (suggestion) => (suggestion === title ? [] : damageKinds.filter((kind) => checks[kind](suggestion)));
}
