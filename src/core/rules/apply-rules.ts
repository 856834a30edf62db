import { codeSpans } from "../text/code-spans.js";
import { endPunctuation } from "./end-punctuation.js";
import { firstCapital } from "./first-capital.js";
import { noise } from "./noise.js";
import { codeMark, type Rule } from "./rule.js";
import { spacing } from "./spacing.js";
import { tagInFront } from "./tag-in-front.js";
import { technologyNames } from "./technology-names.js";
import { typos } from "./typos.js";

export const allRules: readonly Rule[] = [
  spacing,
  noise,
  typos,
  tagInFront,
  technologyNames,
  endPunctuation,
  firstCapital,
];

export interface RuleResult {
  title: string;
  applied: Rule[];
}

interface Masked {
  title: string;
  code: string[];
  /** The title as a rule sees it, and what each mark in it stands for. */
  text: string;
  hidden: string[];
}

/** Finds further places in a title that are hidden from the rules, as code is. */
export type Shield = (title: string) => { start: number; end: number }[];

const maxRounds = 40;

/** Runs the rules until none has anything left to change, so that a second run changes nothing. */
export function applyRules(
  title: string,
  tags: readonly string[] = [],
  rules = allRules,
  shield: Shield = () => [],
): RuleResult {
  if (rules.length === 0) return { title: title.trim(), applied: [] };
  const applied = new Set<Rule>();
  let current = maskCode(title.trim(), shield);
  for (let round = 0; round < maxRounds && !title.includes(codeMark); round++) {
    const before = current;
    for (const rule of rules) {
      const next = applyOne(rule, current, tags, shield);
      if (next !== current) applied.add(rule);
      current = next;
    }
    if (current === before) break;
  }
  return { title: current.title, applied: rules.filter((rule) => applied.has(rule)) };
}

/** A change that would run into a piece of code, and so make it another, is not made. */
function applyOne(rule: Rule, current: Masked, tags: readonly string[], shield: Shield): Masked {
  const text = rule.apply(current.text, tags).trim();
  if (text === current.text) return current;
  const hidden = [...current.hidden];
  const next = maskCode(
    text.replaceAll(codeMark, () => hidden.shift() ?? ""),
    shield,
  );
  return current.code.every((piece) => next.code.includes(piece)) ? next : current;
}

function maskCode(title: string, shield: Shield): Masked {
  const spans = codeSpans(title);
  for (const { start, end } of shield(title)) {
    const overlapped = spans.filter((span) => span.start < end && start < span.end);
    const from = Math.min(start, ...overlapped.map((span) => span.start));
    const to = Math.max(end, ...overlapped.map((span) => span.end));
    const at = spans.filter((span) => span.end <= from).length;
    spans.splice(at, overlapped.length, { start: from, end: to, text: title.slice(from, to), kind: "quoted" });
  }
  // The dashes of an option stay in view, since they show that the word before it is a command.
  const starts = spans.map(
    ({ start, text, kind }) => start + (kind === "identifier" ? (/^-+(?=[a-z])/i.exec(text)?.[0].length ?? 0) : 0),
  );
  return {
    title,
    text: [0, ...spans.map(({ end }) => end)].map((from, index) => title.slice(from, starts[index])).join(codeMark),
    code: spans.map(({ text }) => text),
    hidden: spans.map(({ end }, index) => title.slice(starts[index], end)),
  };
}
