import type { Answer, Suggestion } from "../answer.js";

export type Standing = "needs-edit" | "nearly-fine" | "fine" | "no-fault-found" | "not-judged";

/** What may be said of a title. Only one that the model has read, and found nothing in, is fine. */
export function standingOf({ verdict, findings, judgedBy }: Answer): Standing {
  if (verdict === "edit") return "needs-edit";
  if (findings.some(({ kind }) => kind === "not-english")) return "not-judged";
  if (judgedBy === "rules") return findings.length > 0 ? "needs-edit" : "no-fault-found";
  return findings.length > 0 ? "nearly-fine" : "fine";
}

/** Whether the title fails to say what the post is about. One that needs only cosmetic fixes does not. */
export function isWeak({ findings }: Answer): boolean {
  return findings.some(({ kind }) => kind === "vague" || kind === "too-short");
}

/** What a front end puts above the first suggestion of each type. */
export function headingBefore(suggestions: readonly Suggestion[], at: number): string | undefined {
  const { type } = suggestions[at]!;
  if (type === suggestions[at - 1]?.type) return undefined;
  return type === "fix" ? "Fix: says the same, better" : "Rewrites from the body: read one before you use it";
}
