import type { Answer } from "./answer.js";
import type { Question } from "./question.js";

export const worklistFormatVersion = 1;

/** A question of an audit, with its answer. */
export interface WorklistItem extends Answer, Question {
  id?: number | string | undefined;
  site?: string | undefined;
  /** Where the title can be edited. */
  link?: string | undefined;
}

/** The first line of the data in a worklist page. An item follows on each further line. */
export interface WorklistHead {
  /** The name of the dump, the export or the site. */
  source: string;
}
