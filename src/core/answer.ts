import type { Edit } from "./edits/kinds.js";

export interface Suggestion {
  title: string;
  /** From 0 to 1: roughly the chance that an editor who changes the title writes this one. Always 1 with no model. */
  score: number;
  source: "model" | "rule";
  edits: Edit[];
  /** Why it is better, a short sentence for each change. */
  reasons: string[];
  /** Fit for the site's edit-summary field. */
  summary: string;
}

export interface Judgement {
  title: string;
  verdict: "keep" | "edit";
  /** How likely an editor would change this title, if half of all titles needed it. */
  editProbability: number;
}

export interface Answer extends Judgement {
  /** Best first, and never the title itself. Empty when there is nothing safe to offer. */
  suggestions: Suggestion[];
}

export interface SuggestOptions {
  /** How many suggestions at most, from 1 to 20. The default is 5. */
  count?: number | undefined;
  /** Keep suggestions that differ only in case, spacing or end punctuation. */
  keepVariants?: boolean | undefined;
}
