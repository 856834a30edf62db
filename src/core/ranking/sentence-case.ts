import { holdsWhole, type Original } from "../guards/guard.js";
import { isProseWord } from "../lexicon/english.js";
import { technologyNamed } from "../lexicon/technologies.js";
import { codeSpans } from "../text/code-spans.js";
import { isFunctionWord, plainWords, stem } from "../text/words.js";

const innerCapital = /(?<=[\p{L}\p{N},#+)"`] )[A-Z][a-z]+(?![\w.-]*\w)/gu;

/**
 * Lowers the capitals that the model left half way: those of a title in Title Case once it has lowered another, and
 * that of a first word which is no longer first.
 */
export function finishSentenceCase(candidate: string, original: Original): string {
  const { text } = original.title;
  const isLowered = (word: string): boolean =>
    !holdsWhole(candidate, word) && holdsWhole(candidate, word.toLowerCase());
  // Only a body can tell a name such as "Material Design" from two words.
  const hasBody = original.context.includes(" ");
  const isBegun = hasBody && isTitleCase(text) && (text.match(innerCapital) ?? []).some(isLowered);
  return candidate.replace(innerCapital, (word, at: number) => {
    const isLeftOver = isBegun || text.startsWith(`${word} `);
    return isLeftOver && !mayBeName(word, at, candidate, original) ? word.toLowerCase() : word;
  });
}

function isTitleCase(title: string): boolean {
  const words = (title.match(/(?<= )[A-Za-z][a-z]{2,}\b/g) ?? []).filter((word) => !isFunctionWord(word));
  return words.length >= 2 && words.every((word) => /^[A-Z]/.test(word) || !isProseWord(word));
}

function mayBeName(word: string, at: number, candidate: string, { tags, context }: Original): boolean {
  if (!isProseWord(word) || codeSpans(candidate).some(({ start, end }) => start <= at && at < end)) return true;
  const before = candidate.slice(0, at).trimEnd().split(" ").slice(-2);
  const around = [
    ...before,
    word,
    ...candidate
      .slice(at)
      .split(/[ ,:?]+/)
      .slice(1, 3),
  ];
  const phrases = [0, 1, 2].flatMap((back) =>
    [1, 2, 3].map((ahead) => around.slice(Math.max(0, before.length - back), before.length + ahead).join(" ")),
  );
  if (phrases.some((phrase) => technologyNamed(phrase))) return true;
  if (isFunctionWord(word)) return false;
  const isInTag = tags.flatMap(plainWords).some((part) => stem(part) === stem(word.toLowerCase()));
  return new RegExp(`[a-z,] ${word}\\b`).test(context) || (isInTag && !context.includes(` ${word.toLowerCase()} `));
}
