import { type Alignment, type ChangeKind, neighbours, type Step } from "../align/step.js";
import { auxiliaries, isFiniteVerb, isProseWord, isVerb, modals } from "../lexicon/english.js";
import { isKnownWord } from "../lexicon/spelling.js";
import { isTagged } from "../lexicon/technologies.js";
import type { Context } from "../parse/context.js";
import { isImperative, isOneClause, opensQuestion } from "../parse/sentence.js";
import { hasSubstance, isAmong, type Token, textOf } from "../parse/token.js";
import { isStrayCapital } from "../rules/sentence-case.js";
import { characterSimilarity } from "../text/diff.js";
import { wordSet } from "../text/words.js";
import { type Check, damageChecks } from "./damage.js";

interface Place extends Context {
  alignment: Alignment;
  /** The tokens on either side, in the new title. */
  left: Token | undefined;
  right: Token | undefined;
}

type Permit = (step: Step, place: Place) => boolean;

const never: Permit = () => false;
/** A sentence that lacks one of these says the same with it. `from` and `with` would add a relation. */
const linkingWords = wordSet("to of in on for");
const alikeWords = wordSet("in/on on/in at/in at/on to/into into/to");
/** `promisify` is further than this from `promise`, and is a word of its own. */
const slipSimilarity = 0.8;
const quantifiers = wordSet("two three four 2 3 4 multiple several many all these those both various");
const massNouns = wordSet("code data information software feedback advice");
const wordsOf = (tokens: readonly Token[]): string => textOf(tokens).toLowerCase();
const isGoodOpening = (tokens: readonly Token[]): boolean =>
  /^how (?:to|(?:do|can|would) (?:i|you|we))$/i.test(textOf(tokens));

/** All that the model's fix may do. Whatever is not here changes, or could change, what the title says. */
const permits: Record<ChangeKind, Permit> = {
  case({ from: [was], to: [now] }, place) {
    const { tokens } = place.alignment.before;
    if (place.issue?.lowerCase === "all") return false;
    if (was!.start === 0)
      return now!.start > 0 && now!.text === now!.lower && isProseWord(now!.lower) && !was!.technology;
    // Two capitals in a row are a name or they are not, but "project Navigator" is wrong either way.
    const partsPair = [place.left, place.right].some(
      (token) => token?.kind === "word" && token.start > 0 && /^[A-Z][a-z]/.test(token.text),
    );
    if (now!.text === now!.lower) return isStrayCapital(tokens, tokens.indexOf(was!), place) && !partsPair;
    if (now!.technology) return now!.text === now!.technology.name && isTagged(now!.technology, place.tags);
    return (
      (now!.start === 0 && place.issue?.lowerCase !== "first") ||
      (place.proseForms.has(now!.text) && !place.proseForms.has(was!.text) && !isProseWord(was!.lower))
    );
  },
  spacing: ({ from: [was], to: [now] }) => was!.gap === "" && now!.kind !== "mark" && was!.kind !== "number",
  punctuation: ({ from, to }, { alignment: { after }, left, right }) =>
    textOf(to) === "?" &&
    /[\p{L}\p{N})"'#+]$/u.test(left?.text ?? "") &&
    !right &&
    /^\.?$/.test(textOf(from)) &&
    opensQuestion(after.tokens) &&
    isOneClause(after.tokens),
  // A name would be in the body too. With no body, nothing tells a name from a slip.
  spelling: ({ from: [was], to: [now] }, { body, words, codeForms }) =>
    was!.text.slice(Number(was!.start === 0)) === was!.lower.slice(Number(was!.start === 0)) &&
    !was!.technology &&
    !was!.lower.endsWith("'s") &&
    !codeForms.has(was!.text) &&
    (isKnownWord(was!.lower) ||
      (isProseWord(now!.lower) &&
        characterSimilarity(was!.lower, now!.lower) > slipSimilarity &&
        body.prose !== "" &&
        !words.has(was!.lower))),
  compound: ({ from, to }) =>
    to.length === 1 &&
    ((to[0]!.text === to[0]!.technology?.name && !from.some(({ technology }) => technology)) ||
      [...from, ...to].every(({ kind, text }) => kind === "word" && isProseWord(text))),
  inflection: ({ from: [was], to: [now] }, { alignment: { after } }) =>
    (was!.start === 0 || was!.text === was!.lower) &&
    isProseWord(now!.lower) &&
    isCalledFor(was!.lower, now!.lower, after.tokens.slice(0, after.tokens.indexOf(now!))),
  numeral: never,
  article: ({ from, to }, { left, right }) =>
    to.length === 1 &&
    !left?.technology &&
    right !== undefined &&
    agrees(to[0]!, right) &&
    from.every((was) => !agrees(was, right)),
  auxiliary({ from, to }, { alignment: { before, changes }, left }) {
    const isMoved = changes.some(
      (other) =>
        other.kind === "auxiliary" && wordsOf(other.from) === wordsOf(to) && wordsOf(other.to) === wordsOf(from),
    );
    if (isMoved || to.length !== 1 || left === undefined || left.text.includes("'")) return isMoved;
    // A clause takes one, so it is added only to a title that has none.
    // Whether `props` is one thing or many is the asker's to say, so one is never swapped for another.
    if (from.length > 0) return from[0]!.kind === "negator";
    return !before.tokens.some((token) => isAmong(token, auxiliaries) || isAmong(token, modals));
  },
  preposition: ({ from, to }, { left, right }) =>
    from.length > 0
      ? alikeWords.has(`${textOf(from)}/${textOf(to)}`)
      : to.length === 1 &&
        isAmong(to[0], linkingWords) &&
        right?.kind !== "mark" &&
        hasSubstance(left) &&
        !(left!.technology && right?.technology),
  opening: ({ from, to }, { alignment: { before }, right, issue }) =>
    issue?.asks !== false &&
    isGoodOpening(to) &&
    !isGoodOpening(from) &&
    right !== undefined &&
    (from.length > 0 || (isVerb(right.lower) && isImperative(before.tokens))),
  "technology-added": ({ to: [preposition, name, more] }, { tags, issue, alignment: { before } }) =>
    !issue &&
    name?.technology?.preposition === preposition!.text &&
    !more &&
    isTagged(name.technology, tags) &&
    !before.tokens.some(({ technology }) => technology),
  "technology-moved": never,
  "technology-removed": never,
  wording: never,
};

/** One thing or many is a matter of meaning, so a word changes its number only where the words before it demand that. */
function isCalledFor(was: string, now: string, earlier: readonly Token[]): boolean {
  const ending = (word: string): string => /(?:ing|ed|s)$/.exec(word)?.[0] ?? "";
  if (ending(was) === ending(now)) return false;
  if (ending(now) === "s") return isFiniteVerb(now) || earlier.slice(-2).some((token) => isAmong(token, quantifiers));
  if (ending(now) !== "") return true;
  if (massNouns.has(now)) return true;
  const takesInfinitive = (token: Token): boolean => /^(?:do|does|did)(?:n't)?$/.test(token.lower);
  const last = earlier.at(-1);
  const isGoverned = isAmong(last, modals) || last?.kind === "negator" || /^how (?:to|\w+ i)$/i.test(textOf(earlier));
  return isVerb(now) && (isGoverned || (earlier.some(takesInfinitive) && (isFiniteVerb(was) || ending(was) === "ed")));
}

/** Whether an article may stand before a word. "an" goes by the sound, and SQL, RxJS and numbers are not clear. */
function agrees({ lower: article }: Token, { kind, text }: Token): boolean {
  if (article === "the" || /^(?:SQL|[A-Z][a-z][A-Z]|\d)/.test(text)) return kind !== "mark";
  const isSpelledOut = /^[A-Z]{2}|^[A-Z]$/.test(text) && !/^(?:REST|RAM|SOAP|NULL|FOR|LEFT|SELECT)/.test(text);
  const opensWithVowel = isSpelledOut
    ? /^[AEFHILMNORSX]/
    : /^(?!u[nst]i|us[ea]|url|eu|one|u[ui])(?:[aeiou]|hour|honest|ht[mt]|x[^a])/i;
  return (kind === "word" || kind === "technology") && opensWithVowel.test(text) === (article === "an");
}

/** Whether one step of an alignment leaves the literal tokens alone, and is of a kind that a fix may take. */
export function isPermitted(step: Step, alignment: Alignment, context: Context): boolean {
  const { steps } = alignment;
  const at = steps.indexOf(step);
  if (step.kind === "same") return true;
  const [earlier, later] = [steps.slice(0, at), steps.slice(at + 1)].map((some) => some.flatMap(({ from }) => from));
  const next = later![0]?.literal;
  const partsLiterals =
    step.from.length === 0 && next !== undefined && (next !== "code" || earlier!.at(-1)?.literal !== undefined);
  if (partsLiterals || step.from.some(({ literal }) => literal)) return false;
  const [left, right] = neighbours(step, alignment);
  return permits[step.kind](step, { ...context, alignment, left, right });
}

export const fixChecks = {
  ...damageChecks,
  meaning: (alignment, context) => alignment.changes.every((step) => isPermitted(step, alignment, context)),
} satisfies Record<string, Check<Alignment>>;
