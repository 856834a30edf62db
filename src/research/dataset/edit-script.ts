import { technologyNamed } from "../../core/lexicon/technologies.js";
import { characterSimilarity, diffTokens, hunksBetween } from "../../core/text/diff.js";
import { languageOf } from "../../core/text/language.js";
import { isFunctionWord, plainWords } from "../../core/text/words.js";
import type { Pair } from "../../node/posts/questions.js";

/** A piece of a real edit, backwards: where a good title has `good`, the draft had `draft`. */
export interface Undo {
  good: string[];
  draft: string[];
}

/** A real edit in a form that fits other titles. */
export interface EditScript {
  undos: Undo[];
  /** How the draft's other words differed in case, if they did throughout. */
  recase: ((token: string) => string) | undefined;
  language: string | undefined;
}

const longestPhrase = 5;

/** Tokens with a mark at each end, so that a phrase can be tied to the start or the end of a title. */
export function markedTokens(title: string): string[] {
  return ["\u0002", ...diffTokens(` ${title}`), "\u0003"];
}

export function unmarkedText(tokens: readonly string[]): string {
  return tokens.slice(1, -1).join("").trim();
}

export function editScript(pair: Pair): EditScript {
  const good = markedTokens(pair.edited);
  const recase = recasing(pair);
  const draft = markedTokens(pair.title).map(
    (token) => (recase && good.find((word) => recase(word) === token)) || token,
  );
  const undos = hunksBetween(good, draft)
    .filter(({ from, to, intoFrom, intoTo }) => to - from <= longestPhrase && intoTo - intoFrom <= longestPhrase)
    .map(({ from, to, intoFrom, intoTo }): Undo => {
      // An edit at either end stays there, and deleted words go back before the same word, unless they were a tag.
      const atEnd = to === good.length - 1 ? 1 : to === good.length - 2 && good[to] === "?" ? 2 : 0;
      const needsNeighbour =
        from === to && !(from === 1 && languageOf(plainWords(draft.slice(intoFrom, intoTo).join(""))));
      const [left, right] = [from === 1 ? 1 : 0, atEnd || Number(needsNeighbour)];
      return { good: good.slice(from - left, to + right), draft: draft.slice(intoFrom - left, intoTo + right) };
    });
  return { undos, recase, language: languageOf(pair.tags) };
}

/** The words of one phrase that bring in a subject which the other lacks. The question's language is none. */
export function newSubjects(phrase: string[], other: string[], language: string | undefined): string[] {
  const known = plainWords(other.join(""));
  return plainWords(phrase.join("")).filter(
    (word) =>
      !isFunctionWord(word) &&
      !(language && languageOf([word]) === language) &&
      !known.some((old) => characterSimilarity(old, word) >= 0.65),
  );
}

/** Words that editors strike out whatever the subject, such as "best" and "problem". */
export function fillerWords(scripts: readonly EditScript[]): Set<string> {
  const balance = new Map<string, number>();
  for (const { undos, language } of scripts) {
    for (const { good, draft } of undos) {
      for (const word of newSubjects(draft, good, language)) balance.set(word, (balance.get(word) ?? 0) + 1);
      for (const word of newSubjects(good, draft, language)) balance.set(word, (balance.get(word) ?? 0) - 2);
    }
  }
  return new Set([...balance].filter(([word, count]) => count >= 5 && !technologyNamed(word)).map(([word]) => word));
}

export function runBackwards(script: EditScript, title: readonly string[]): { draft: string[]; undone: number } {
  const draft = [...title];
  let undone = 0;
  for (const undo of script.undos) {
    const at = draft.findIndex((_, start) => undo.good.every((token, offset) => draft[start + offset] === token));
    if (at < 0) continue;
    draft.splice(at, undo.good.length, ...undo.draft);
    undone += 1;
  }
  return { draft: script.recase ? draft.map(script.recase) : draft, undone };
}

function recasing({ title, edited }: Pair): EditScript["recase"] {
  if (title === title.toLowerCase()) {
    return (token) =>
      technologyNamed(token.trim()) || /^ [A-Z](?:[a-z']*|[A-Z]*)$/.test(token) ? token.toLowerCase() : token;
  }
  const capitalised = (text: string): number => text.match(/ [A-Z][a-z]+\b/g)?.length ?? 0;
  if (capitalised(title) < capitalised(edited) + 3) return undefined;
  return (token) =>
    isFunctionWord(token.trim()) ? token : token.replace(/(?<=^ )[a-z](?=[a-z]+$)/, (first) => first.toUpperCase());
}
