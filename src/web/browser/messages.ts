import type { SuggestOptions } from "../../core/answer.js";
import type { Question } from "../../core/question.js";
import type { Settings } from "../../core/settings.js";

/** The page opens the model first, and sends no call before the last one has its reply. */
export type Call =
  | { kind: "open"; settings: Settings; threads: number | undefined }
  | { kind: "suggest"; question: Question; options: SuggestOptions | undefined }
  | { kind: "judge"; question: Question };

export type Reply = { result: unknown } | { error: string };
