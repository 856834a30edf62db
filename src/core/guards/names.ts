import { isCodeWord, isProseWord } from "../lexicon/english.js";
import { technologyNamed } from "../lexicon/technologies.js";
import { isFunctionWord, plainWords } from "../text/words.js";
import { type Guard, holdsWhole, type Original } from "./guard.js";

/** Names that only the question shows to be names: `react-bootstrap-table`, `JAR`, `Ansible Tower`. */
export const names: Guard = {
  name: "names",
  allows({ text, words }, original) {
    const { title, context } = original;
    const isShouted = title.text === title.text.toUpperCase();
    const packages = (title.text.match(/[a-z]+(?:-[a-z]+)+/gi) ?? []).filter((name) => isPackage(name, original));
    const acronyms = (title.text.match(/(?<!\.)\b[A-Z]{2,5}\b/g) ?? []).filter(
      (word) => !isShouted && !isFunctionWord(word) && !technologyNamed(word) && holdsWhole(context, word),
    );
    const lowered = (title.text.match(/(?<= )[A-Z][a-z]+\b/g) ?? []).filter(
      (word) => !holdsWhole(text, word) && words.includes(word.toLowerCase()),
    );
    const isProperNoun = (word: string): boolean =>
      !isFunctionWord(word) &&
      context.includes(` ${word} `) &&
      !holdsWhole(context, word.toLowerCase()) &&
      holdsWhole(text, word.toLowerCase());
    return (
      packages.every((name) => text.includes(name)) &&
      acronyms.every((word) => words.includes(word.toLowerCase())) &&
      !lowered.some((word) => isProperNoun(word) || splitsCapitals(word, text))
    );
  },
};

function isPackage(name: string, { tags }: Original): boolean {
  const parts = plainWords(name);
  const isSuffixed = /-(?:based|like|style|specific|side|only)$/i.test(name);
  const hasOddPart = parts.some((part) => technologyNamed(part) ?? isCodeWord(part));
  return (
    !technologyNamed(parts.join(" ")) &&
    !isSuffixed &&
    name === name.toLowerCase() &&
    (tags.includes(name) || hasOddPart)
  );
}

/** "Project Navigator" is a name or it is not, but "project Navigator" is wrong either way. */
function splitsCapitals(lowered: string, text: string): boolean {
  const next = new RegExp(`\\b${lowered.toLowerCase()} ([A-Z][a-z]+)\\b`).exec(text)?.[1];
  return next !== undefined && !isFunctionWord(lowered) && isProseWord(next) && !technologyNamed(next);
}
