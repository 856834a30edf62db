import type { Alignment, ChangeKind, Step } from "../align/step.js";
import type { Finding } from "../answer.js";
import { quoted } from "../explain/reasons.js";
import { withPrefix } from "../parse/context.js";
import { endOf, type Token, textOf } from "../parse/token.js";
import type { Review } from "../review.js";
import { isTroubleWord, specificTokens } from "./specific.js";
import type { Weakness } from "./weakness.js";

export interface Evidence {
  weakness: Weakness;
  /** From the title to the same with every fix made. */
  fix: Alignment;
  isWorthEditing: boolean;
  wantsRewrite: boolean;
  hasRewrite: boolean;
}

/** What is wrong with the title, gravest first. A span counts from the start of the trimmed title. */
export function findingsOf(review: Review, evidence: Evidence): Finding[] {
  if (review.state === "foreign")
    return [{ kind: "not-english", message: "The title is not in English, so it was not judged." }];
  const { weakness, fix, isWorthEditing, wantsRewrite, hasRewrite } = evidence;
  const { prose, code } = review.context.body;
  const findings = [
    ...(weakness.level === "vague" && review.written.text ? [vagueness(review)] : []),
    ...lengthFaults(review),
    ...mendedFaults(fix).filter(({ kind }) => review.state !== "vague" || kind === "noise"),
  ];
  if (wantsRewrite && !prose && !code) {
    const message =
      "There is no body to draw a better title from. Say what you want, what you tried and what happened.";
    findings.push({ kind: "no-body", message });
  }
  const isGeneral = weakness.level === "middling" && (hasRewrite || (isWorthEditing && findings.length === 0));
  if (isGeneral) findings.unshift({ kind: "general", message: `The title could be more specific${advice(review)}` });
  if (isWorthEditing && findings.length === 0) {
    const message =
      "Editors often reword titles like this one. Check that it names the technology, and the symptom or goal.";
    findings.push({ kind: "wording", message });
  }
  return findings;
}

function spanOf(tokens: readonly Token[]): Pick<Finding, "span"> {
  return tokens.length > 0 ? { span: { start: tokens[0]!.start, end: endOf(tokens.at(-1)!) } } : {};
}

function vagueness(review: Review): Finding {
  const { tokens } = review.written;
  const at = tokens.findIndex(
    (token, index) =>
      isTroubleWord(token) &&
      !/^(?:help|question|doubt)/.test(token.lower) &&
      (!token.lower.startsWith("work") || tokens[index - 1]?.kind === "negator"),
  );
  if (at < 0) {
    const says =
      review.state !== "vague" || (!review.context.issue && specificTokens(review.mended.title).length > 0)
        ? "names a topic, but not"
        : "does not say";
    return { kind: "vague", message: `The title ${says} what you want or what goes wrong${advice(review)}` };
  }
  const phrase = tokens.slice(tokens[at - 1]?.kind === "negator" ? at - 1 : at, at + 1);
  const lack = /^(?:error|exception)/.test(tokens[at]!.lower) ? "which one" : "what happens";
  return { kind: "vague", message: `"${textOf(phrase)}" does not say ${lack}${advice(review)}`, ...spanOf(phrase) };
}

function advice({ errorLine, written }: Review): string {
  return errorLine?.isLabelled && !written.text.includes(errorLine.text)
    ? `; your post has the error "${errorLine.text}".`
    : ". Name the symptom or the goal.";
}

function lengthFaults({ written, context }: Review): Finding[] {
  const { length } = [...withPrefix(written.text, context)];
  const { min, max } = context.titleLength;
  if (written.text === "")
    return [
      { kind: "too-short", message: length > 0 ? "The title says nothing after its prefix." : "There is no title." },
    ];
  if (length < min)
    return [{ kind: "too-short", message: `Titles need at least ${min} characters, and this has ${length}.` }];
  const message = `Titles take at most ${max} characters, and this has ${length}. Keep the symptom or goal, and move the rest to the body.`;
  return length > max ? [{ kind: "too-long", message }] : [];
}

type Fault = [kind: Finding["kind"], changes: ChangeKind[], describe: (words: string, steps: Step[]) => string];

const faults: Fault[] = [
  ["noise", ["wording"], (words) => `Nothing about the problem is said by ${words}.`],
  ["misspelling", ["spelling", "compound"], (words) => `Check the spelling of ${words}.`],
  [
    "grammar",
    ["article", "auxiliary", "preposition", "inflection", "opening"],
    (words) => (words ? `Check the grammar at ${words}.` : "A small word is missing."),
  ],
  [
    "tag-in-front",
    ["technology-moved", "technology-removed"],
    (words) => `The tag ${words} stands outside the sentence.`,
  ],
  [
    "capitalisation",
    ["case"],
    (words, steps) => (steps.length > 3 ? "Many capitals are off." : `Check the capitals in ${words}.`),
  ],
  [
    "punctuation",
    ["punctuation", "spacing"],
    (_, steps) =>
      steps.every(({ from, to }) => from.length === 0 && textOf(to) === "?")
        ? "It asks a question, and has no question mark."
        : "The punctuation or spacing is off.",
  ],
];

/** Intl.ListFormat would do, but its data takes 12 ms to load. */
function listed(items: readonly string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join("");
}

/** One for each kind of change that the fix makes, at the first place where it does. */
function mendedFaults({ changes }: Alignment): Finding[] {
  // Other words in a word's place are a site's own spelling.
  const kindOf = ({ kind, to }: Step): Step["kind"] => (kind === "wording" && to.length > 0 ? "spelling" : kind);
  const isKnockOn = ({ kind, from, to }: Step): boolean =>
    kind === "case" && (from[0]!.start === 0) !== (to[0]!.start === 0);
  return faults.flatMap(([kind, kinds, describe]) => {
    const steps = changes.filter((step) => kinds.includes(kindOf(step) as ChangeKind) && !isKnockOn(step));
    const placed = steps.filter(({ from }) => from.length > 0);
    const quotes = listed(placed.map(({ from }) => quoted(from)));
    return steps.length > 0 ? [{ kind, message: describe(quotes, steps), ...spanOf(placed[0]?.from ?? []) }] : [];
  });
}
