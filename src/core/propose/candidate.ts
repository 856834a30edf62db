import type { Alignment } from "../align/step.js";
import type { Suggestion } from "../answer.js";
import type { OwnWords } from "./own-words.js";

export interface Candidate {
  /** From the title that it would replace. */
  alignment: Alignment;
  source: Suggestion["source"];
  logProbability: number;
}

/** Where a rewrite comes from: a line of the asker's, or the model's reading of the `body`. */
export type Origin = OwnWords["form"] | "body";

export interface Scored extends Omit<Candidate, "logProbability"> {
  score: number;
  /** A rewrite has one, and a fix has none. */
  origin?: Origin;
}

export function titleOf({ alignment }: Pick<Candidate, "alignment">): string {
  return alignment.after.text;
}
