import type { Answer } from "../../core/answer.js";
import type { Question } from "../../core/question.js";

export interface TitleLength {
  min: number;
  max: number;
}

export interface SuggestRequest {
  kind: "suggest";
  question: Question;
  titleLength: TitleLength;
  withModel: boolean;
  rewrite: boolean;
}

export type ToBackground = SuggestRequest | { kind: "open-options" };
export type Reply = { answer: Answer } | { error: string };
export type ToContent = { kind: "shortcut" };
