import { technologyNamed } from "../lexicon/technologies.js";
import { languageOf } from "../text/language.js";
import { contentWords, isFunctionWord, plainWords, stem } from "../text/words.js";
import { type Guard, holdsWhole, type Original } from "./guard.js";

const label = /^(?:[[(][^\])]{1,25}[\])]|(?:\S+ ){0,2}?\S+?(?: ?: | - ))/;
const linksBefore = /(?:\b(?:and|or|vs\.?|versus|between|from|to|into|than|like)|\S[,/&]) ?$/i;
const linksAfter = /^ ?(?:(?:and|or|vs|versus|to|equivalent)\b|[/&])/i;

/** A word is not cut for being a tag. Only a label in front, or the language that sets the scene, may go. */
export const subjects: Guard = {
  name: "subjects",
  allows(candidate, original) {
    const kept = new Set(candidate.words.map(stem));
    const lost = [...new Set(original.title.words)].filter((word) => !kept.has(stem(word)) && !isFunctionWord(word));
    const keepsOtherName = (word: string): boolean =>
      (word.length > 3 && candidate.words.join("").includes(word)) ||
      candidate.words.some(
        (other) => other.startsWith(word) || (languageOf([word]) && languageOf([other]) === languageOf([word])),
      );
    const before = contentWords(original.title.text);
    const keepsMost = before.length < 4 || before.filter((word) => kept.has(stem(word))).length >= before.length / 3;
    if (confusesNames(candidate.words, original.title.words)) return false;
    return keepsMost && lost.every((word) => keepsOtherName(word) || !isSubject(word, original));
  },
};

/** HTTPS passes for a form of HTTP, and SQLite for SQL. One may not stand in for the other. */
function confusesNames(words: readonly string[], before: readonly string[]): boolean {
  const uses = (list: readonly string[], word: string): number => list.filter((other) => other === word).length;
  const gained = words.filter((word) => uses(words, word) > uses(before, word));
  const isAcronym = (word: string): boolean => /^[A-Z]+$/.test(technologyNamed(word)?.name ?? "");
  return before
    .filter((word) => !words.includes(word) && !isFunctionWord(word))
    .some((lost) =>
      gained.some(
        (word) =>
          (word.startsWith(lost) || lost.startsWith(word)) &&
          ((before.includes(word) && !isFunctionWord(word)) || (isAcronym(word) && isAcronym(lost))),
      ),
    );
}

function isSubject(word: string, { title, tags }: Original): boolean {
  const isTag = tags.some((tag) => plainWords(tag).join() === word);
  const technology = technologyNamed(word);
  // "Rust" is a name when the asker gave it a capital that no sentence called for.
  const isName = technology && (!technology.ambiguous || holdsWhole(title.text.replace(/^\S+/, ""), technology.name));
  if (!isTag && !isName) return false;
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])${word.replaceAll("+", "\\+")}(?![\\p{L}\\p{N}#+])`, "iu");
  const at = title.text.search(pattern);
  const labelEnd = label.exec(title.text)?.[0].length ?? 0;
  if (at < labelEnd && !/\b(?:vs|versus|to)\b/i.test(title.text.slice(0, labelEnd))) return false;
  if (linksBefore.test(title.text.slice(0, at)) || linksAfter.test(title.text.slice(at + word.length))) return true;
  return !tags.some((tag) => languageOf([word]) !== undefined && languageOf([tag]) === languageOf([word]));
}
