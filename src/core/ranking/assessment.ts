import type { Original } from "../guards/guard.js";
import type { RuleResult } from "../rules/apply-rules.js";

export interface Candidate {
  title: string;
  source: "model" | "rule";
  logProbability: number;
  /** Made by the rules from a title of the model's, whose probability it takes. */
  isTidied?: boolean;
  /** The rules find a plain fault in it, so it is offered only when variants are asked for. */
  isSloppy?: boolean;
}

/** Everything that is found out about a question before its candidates are ranked. */
export interface Assessment {
  /** The title as it came, trimmed. */
  written: string;
  original: Original;
  ruled: RuleResult;
  /** Those that passed the guards. */
  candidates: Candidate[];
  /** The model's log probability of leaving the title as it is. Absent when no model has read it. */
  copyLogProbability?: number;
  /** The model's highest probability, at any place in the title, of other wording. */
  objection?: number;
  /** What the model's probe reads in the title, if it has one. */
  probed?: number;
  /** Set when the verdict needs no model: the title is in another language, or says nothing. */
  certainVerdict?: "keep" | "edit";
}
