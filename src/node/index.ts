import * as v from "valibot";
import type { Answer, SuggestOptions } from "../core/answer.js";
import { flag, parseOptions, suggestOptionFields } from "../core/options.js";
import { parseQuestion, type UntitledQuestion } from "../core/question.js";
import { openSuggester, type Suggester, type SuggesterOptions } from "./suggester.js";

export type { Answer, Finding, Judgement, Suggestion, SuggestOptions } from "../core/answer.js";
export { RetitleError } from "../core/errors.js";
export type { Edit, EditKind } from "../core/explain/kinds.js";
export type { BodyFormat, Question, UntitledQuestion } from "../core/question.js";
export type { Settings } from "../core/settings.js";
export type { Suggester, SuggesterOptions };

const threadRange = "must be a whole number from 1";
const suggesterOptionFields = {
  model: v.optional(v.string("must be a folder's path")),
  rulesOnly: flag("Use no model."),
  threads: v.optional(v.pipe(v.number(threadRange), v.integer(threadRange), v.minValue(1, threadRange))),
  // They are checked as they are loaded.
  settings: v.optional(v.custom<SuggesterOptions["settings"]>(() => true)),
};

export async function createSuggester(options: SuggesterOptions = {}): Promise<Suggester> {
  const suggester = await openSuggester(parseOptions(suggesterOptionFields, options));
  return {
    ...suggester,
    suggest: async (question, own = {}) => suggester.suggest(question, parseOptions(suggestOptionFields, own)),
    async *suggestAll(questions, own = {}) {
      yield* suggester.suggestAll(questions, parseOptions(suggestOptionFields, own));
    },
  };
}

const opened = new Map<string, Promise<Suggester>>();

/** Better titles for one question. The model is loaded on the first call, and stays loaded. */
export async function suggest(
  question: UntitledQuestion,
  given: SuggestOptions & SuggesterOptions = {},
): Promise<Answer> {
  const options = parseOptions({ ...suggestOptionFields, ...suggesterOptionFields }, given);
  const checked = parseQuestion(question, options);
  // The working folder decides which settings apply, and what a relative path means.
  const key = JSON.stringify([options.model, options.rulesOnly, options.threads, options.settings, process.cwd()]);
  const opening = opened.get(key) ?? openSuggester(options);
  opened.set(key, opening);
  opening.catch(() => opened.delete(key));
  return (await opening).suggest(checked, options);
}
