import type { Answer } from "./answer.js";
import type { Question } from "./question.js";

export const worklistFormatVersion = 1;

/** A run of paragraphs or of code, one a line. */
export interface BodyBlock {
  text: string;
  isCode: boolean;
  /** The question has more here than the worklist carries. */
  isCut?: boolean;
}

/** A question of an audit, with its answer. */
export interface WorklistItem extends Answer, Pick<Question, "title" | "tags"> {
  id?: number | string | undefined;
  site?: string | undefined;
  /** Where the title can be edited. */
  link?: string | undefined;
  /** Tells apart questions that have the same title and no id. */
  fingerprint?: string | undefined;
  bodyBlocks?: BodyBlock[] | undefined;
}

/** The first line of the data in a worklist page. An item follows on each further line. */
export interface WorklistHead {
  /** The name of the dump, the export or the site. */
  source: string;
}
