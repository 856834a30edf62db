import { holdsWhole, type Original } from "../guards/guard.js";
import { isProseWord } from "../lexicon/english.js";
import { technologyNamed } from "../lexicon/technologies.js";
import { mayBeQuestion } from "../rules/end-punctuation.js";
import { characterSimilarity } from "../text/diff.js";
import { languageOf } from "../text/language.js";
import { isFunctionWord, plainWords, stem } from "../text/words.js";
import type { Assessment } from "./assessment.js";

/** Small words that still decide what a title says, or whether its verbs agree. */
const weightyWords =
  /^(?:all|and|or|vs|but|between|from|over|some|is|are|was|were|has|have|does|am|me|you|why|when|where|which|who)$/;
const fillerWords = /^(?:help|need|please|question|problem|issue|best|basic|simple|getting|needed)$/;

/** Chosen on validation pairs and real drafts. A title always has a likeliest edit, even when none is any good. */
const neededScores = { newWord: 0.7, lostWord: 0.4, other: 0.17 };

/** Below this, by the verdict, the model's change does harm more often than good. */
export const scoresWorthShowing = { keep: 0.1, edit: 0.05 };

/**
 * The score that a candidate needs to come first. None if it says what the title said, and beyond the rules' fixes
 * changes only small words, slips of the hand, the language's name, and letter case for which there is a reason.
 */
export function scoreNeeded(candidate: string, { original, ruled }: Assessment): number {
  if (!original.title.text || candidate === ruled.title) return 0;
  if (losesQuestionMark(candidate, ruled.title) || losesQuestion(candidate, ruled.title)) return neededScores.lostWord;
  const [words, written, fixed] = [plainWords(candidate), original.title.words, plainWords(ruled.title)];
  const uses = (list: string[], word: string): number => list.filter((other) => other === word).length;
  const matters = (word: string): boolean =>
    (!isFunctionWord(word) || weightyWords.test(word)) && !isOwnLanguage(word, original) && !fillerWords.test(word);
  const added = words.filter(
    (word) => matters(word) && uses(words, word) > Math.max(uses(written, word), uses(fixed, word)),
  );
  const removed = written.filter(
    (word) => matters(word) && uses(words, word) < Math.min(uses(written, word), uses(fixed, word)),
  );

  const hasForm = (word: string, others: string[]): boolean =>
    isFunctionWord(word) ||
    word.length < 2 ||
    (word.length > 3 && others.join("").includes(word)) ||
    others.some((other) => stem(other) === stem(word) || characterSimilarity(other, word) >= 0.75);
  const isLabel = (word: string): boolean =>
    original.tags.some((tag) => plainWords(tag).includes(word)) &&
    plainWords(/^(.{0,25}?)(?::| -|\])/.exec(original.title.text)?.[1] ?? "").includes(word);
  const isCutDown = (word: string): boolean =>
    removed.some((longer) => longer.endsWith(word) && longer.length > word.length + 2) && added.length === 1;
  if (!added.every((word) => hasForm(word, written) && !isCutDown(word))) return neededScores.newWord;
  if (!removed.every((word) => hasForm(word, words) || isLabel(word))) return neededScores.lostWord;

  const corrects = (slip: string, word: string): boolean =>
    !isProseWord(slip) && characterSimilarity(slip, word) >= 0.8;
  const isPlain =
    added.every((word) => removed.some((slip) => corrects(slip, word))) &&
    removed.every((slip) => added.some((word) => corrects(slip, word))) &&
    [original.title.text, ruled.title].some((title) => innerMarks(title) === innerMarks(candidate)) &&
    uses(words, "how") <= uses(fixed, "how") &&
    hasReasonForCase(candidate, ruled.title, original);
  return isPlain ? 0 : neededScores.other;
}

/** Editors disagree on whether "How to ..." is a question. */
function losesQuestionMark(candidate: string, ruled: string): boolean {
  return ruled.endsWith("?") && !candidate.endsWith("?") && !/\bhow to /i.test(candidate) && mayBeQuestion(candidate);
}

function losesQuestion(candidate: string, ruled: string): boolean {
  return candidate.endsWith("?") && mayBeQuestion(ruled) && !mayBeQuestion(candidate);
}

/** The punctuation within a title, with the spacing around it. */
function innerMarks(title: string): string {
  return String(title.replace(/[\s.?!]+$/, "").match(/ ?[^\p{L}\p{N} #+]+ ?/gu));
}

function isOwnLanguage(word: string, { tags }: Original): boolean {
  const language = languageOf([word]);
  return language !== undefined && tags.some((tag) => languageOf([tag]) === language);
}

function hasReasonForCase(candidate: string, ruled: string, { title, context }: Original): boolean {
  const recased = [...candidate.matchAll(/(?<=\S )[A-Za-z]+\b/g)].filter(
    ({ 0: form }) =>
      title.words.includes(form.toLowerCase()) && !holdsWhole(title.text, form) && !holdsWhole(ruled, form),
  );
  return recased.every(({ 0: form, index }) => {
    const technology = technologyNamed(form);
    if (technology) return technology.name === form;
    // After a colon either case is right, and the words may be those of an error message.
    if (/[:,?.-] $/.test(candidate.slice(0, index))) return false;
    const isWordInBody = isProseWord(form) && holdsWhole(context, form.toLowerCase());
    if (form !== form.toLowerCase()) return context.includes(` ${form}`) && !isFunctionWord(form) && !isWordInBody;
    const isNameInBody = !holdsWhole(context, form) && holdsWhole(context.toLowerCase(), form);
    return isFunctionWord(form) || (isProseWord(form) && !isNameInBody);
  });
}
