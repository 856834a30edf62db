import type { Answer } from "../../core/answer.js";
import type { TitleLength } from "../../core/platform.js";
import type { Question } from "../../core/question.js";

export interface SuggestRequest {
  kind: "suggest";
  question: Question;
  /** What the form declares. The settings win over it, and it wins over the platform's limits. */
  titleLength: Partial<TitleLength>;
  withModel: boolean;
  rewrite: boolean;
}

export type ToBackground = SuggestRequest | { kind: "open-options" };
export type Reply = { answer: Answer } | { error: string };
export type ToContent = { kind: "shortcut" } | { kind: "site-removed" };
