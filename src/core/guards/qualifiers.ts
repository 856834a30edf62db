import { technologyNamed } from "../lexicon/technologies.js";
import { languageOf } from "../text/language.js";
import { isFunctionWord, stem } from "../text/words.js";
import type { Guard } from "./guard.js";

/**
 * "letter spacing" does not become "spacing". When the body uses the same two words, the first is a part of the
 * subject, and the title is vaguer without it.
 */
export const qualifiers: Guard = {
  name: "qualifiers",
  allows(candidate, { title, context }) {
    const kept = new Set(candidate.words.map(stem));
    const isContent = (word: string): boolean => !isFunctionWord(word) && !languageOf([word]) && !technologyNamed(word);
    return title.words.slice(1).every((noun, index) => {
      const qualifier = title.words[index]!;
      const isLost =
        !kept.has(stem(qualifier)) && kept.has(stem(noun)) && !candidate.words.join("").includes(qualifier);
      if (!isLost || !isContent(qualifier) || !isContent(noun) || /\W/.test(qualifier + noun)) return true;
      return !new RegExp(`\\b${qualifier}[ -]${stem(noun)}`, "i").test(context);
    });
  },
};
