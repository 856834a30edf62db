import type { Edit } from "./explain/kinds.js";

export interface Suggestion {
  title: string;
  /**
   * From 0 to 1: the chance that a reader finds the model's fix an improvement, and 1 for the rules' own. With
   * `keepVariants`, the chance that an editor who changes the title writes this one.
   */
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
  /** Best first, and never the title itself. Empty when there is nothing better to offer. */
  suggestions: Suggestion[];
}

export interface SuggestOptions {
  /** How many suggestions at most, from 1 to 20. The default is 5. */
  count?: number | undefined;
  /** List what editors would write, with variants, checked only for damage to code, numbers and negation. */
  keepVariants?: boolean | undefined;
}
