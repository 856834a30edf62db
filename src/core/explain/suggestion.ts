import type { Suggestion } from "../answer.js";
import { type Context, withPrefix } from "../parse/context.js";
import type { Origin, Scored } from "../propose/candidate.js";
import { editsOf } from "./edits.js";
import { reasonsFor, summaryOf } from "./reasons.js";

const rewriteReasons: Record<Origin, string> = {
  body: "Made it specific with details from the body",
  error: "Took the error message from the body",
  message: "Took the message from the body",
  question: "Took the question from the body",
  goal: "Took the goal from the body",
  symptom: "Took the symptom from the body",
};

export function explained({ alignment, score, source, origin }: Scored, context: Context): Suggestion {
  const { before, after } = alignment;
  const title = withPrefix(after.text, context);
  const edits = origin ? [{ kind: "rewrite" as const, from: before.text, to: after.text }] : editsOf(alignment);
  const reasons = origin ? [rewriteReasons[origin]] : reasonsFor(alignment);
  const type = origin ? "rewrite" : "fix";
  return { title, type, score: rounded(score), source, edits, reasons, summary: summaryOf(reasons) };
}

export function rounded(share: number): number {
  return Math.round(share * 1e4) / 1e4;
}
