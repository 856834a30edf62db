import type { Answer, SuggestOptions } from "../core/answer.js";
import { parseQuestion, type UntitledQuestion } from "../core/question.js";
import { createSuggester, type Suggester, type SuggesterOptions } from "./suggester.js";

export type { Answer, Finding, Judgement, Suggestion, SuggestOptions } from "../core/answer.js";
export { RetitleError } from "../core/errors.js";
export type { Edit, EditKind } from "../core/explain/kinds.js";
export type { BodyFormat, Question, UntitledQuestion } from "../core/question.js";
export type { Settings } from "../core/settings.js";
export { createSuggester, type Suggester, type SuggesterOptions };

const opened = new Map<string, Promise<Suggester>>();

/** Better titles for one question. The model is loaded on the first call, and stays loaded. */
export async function suggest(
  question: UntitledQuestion,
  options: SuggestOptions & SuggesterOptions = {},
): Promise<Answer> {
  const checked = parseQuestion(question, options);
  const key = JSON.stringify([options.model, options.rulesOnly, options.threads, options.settings]);
  const opening = opened.get(key) ?? createSuggester(options);
  opened.set(key, opening);
  opening.catch(() => opened.delete(key));
  return (await opening).suggest(checked, options);
}
