import type { Alignment } from "../align/step.js";
import type { Suggestion } from "../answer.js";

export interface Candidate {
  /** From the title that it would replace. */
  alignment: Alignment;
  source: Suggestion["source"];
  logProbability: number;
}

export interface Scored extends Omit<Candidate, "logProbability"> {
  score: number;
}

export function titleOf({ alignment }: Pick<Candidate, "alignment">): string {
  return alignment.after.text;
}
