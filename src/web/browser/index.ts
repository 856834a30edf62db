import type { Answer, SuggestOptions } from "../../core/answer.js";
import { libraryOver } from "../../core/library.js";
import type { UntitledQuestion } from "../../core/question.js";
import { openSuggester, type Suggester, type SuggesterOptions } from "./suggester.js";

export * from "../../core/public.js";
export type { Suggester, SuggesterOptions };

// A page that changes its own address keeps the model that it has loaded.
const library = libraryOver(openSuggester, () => "");

export function createSuggester(options: SuggesterOptions = {}): Promise<Suggester> {
  return library.createSuggester(options);
}

/** Better titles for one question. Unless `rulesOnly`, the model is loaded on the first call, and stays loaded. */
export function suggest(question: UntitledQuestion, options: SuggestOptions & SuggesterOptions = {}): Promise<Answer> {
  return library.suggest(question, options);
}
