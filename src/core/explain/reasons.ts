import { type Alignment, neighbours, type Step } from "../align/step.js";
import { type Token, textOf } from "../parse/token.js";

/** The size of the site's edit-summary field. */
const summaryLimit = 300;
const markNames: Record<string, string> = { "?": "question mark", ".": "full stop", ",": "comma", ":": "colon" };

/** A phrase without the marks that set it apart, unless it is nothing else. */
export function quoted(tokens: readonly Token[]): string {
  const isWord = ({ kind }: Token): boolean => kind !== "mark";
  const words = tokens.some(isWord) ? tokens.slice(tokens.findIndex(isWord), tokens.findLastIndex(isWord) + 1) : tokens;
  return `"${textOf(words)}"`;
}

/** A sentence for each change, which names it. Those that only follow from another get none. */
export function reasonsFor(alignment: Alignment): string[] {
  const isLowering = ({ kind, from, to }: Step): boolean =>
    kind === "case" && from[0]!.start > 0 && to[0]!.text === to[0]!.lower;
  const isSentenceCase = alignment.changes.filter(isLowering).length > 1;
  const reasons = alignment.changes.flatMap((step) =>
    isSentenceCase && step.kind === "case" && !step.to[0]!.technology
      ? "Used sentence case"
      : (reasonFor(step, alignment) ?? []),
  );
  return reasons.length > 0 ? [...new Set(reasons)] : [`Changed the spacing`];
}

function reasonFor(step: Step, alignment: Alignment): string | undefined {
  const { kind, from, to } = step;
  const [was, now] = [quoted(from), quoted(to)];
  const [left, right] = neighbours(step, alignment);
  if (kind === "case") return caseReason(from[0]!, to[0]!, alignment);
  if (kind === "spacing")
    return `${to[0]!.gap ? (from[0]!.gap ? "Removed the extra space" : "Added a space") : "Removed the space"} before ${now}`;
  if (kind === "spelling" || kind === "compound") return `Corrected ${was} to ${now}`;
  if (kind === "technology-moved")
    return to.length > 0 ? `Moved ${quoted(to.filter(({ technology }) => technology))} into the sentence` : undefined;
  if (from.length > 0 && to.length > 0) return `Changed ${was} to ${now}`;

  const mark = markNames[textOf([...from, ...to])];
  const other = alignment.changes.find(
    (change) => change.kind === kind && change !== step && quoted(change.to) === was && quoted(change.from) === now,
  );
  if (other && !mark) return to.length > 0 && right ? `Moved ${now} before ${quoted([right])}` : undefined;
  if (to.length === 0) return `Removed ${mark ? `the ${mark}` : was}`;
  if (mark) return `Added a ${mark}${right && left ? ` after ${quoted([left])}` : ""}`;
  if (kind === "opening") return `Made it a question with ${now}`;
  return `Added ${now}${right && right.kind !== "mark" ? ` before ${quoted([right])}` : ""}`;
}

function caseReason(was: Token, now: Token, { before }: Alignment): string | undefined {
  if (now.technology || now.text.slice(1) !== now.lower.slice(1)) return `Wrote "${was.text}" as "${now.text}"`;
  if (now.text === now.lower) return was === before.tokens[0] ? undefined : `Put "${was.text}" in lower case`;
  if (now.start > 0) return `Capitalised "${was.text}"`;
  return was === before.tokens[0] ? "Capitalised the first word" : undefined;
}

/** As many whole reasons as fit the site's edit summary. */
export function summaryOf(reasons: readonly string[]): string {
  const parts = reasons.map((reason) => reason[0]!.toLowerCase() + reason.slice(1));
  for (; parts.length > 0; parts.pop()) {
    const summary = `Title: ${parts.join("; ")}`;
    if (summary.length <= summaryLimit) return summary;
  }
  return "Title: reworded";
}
