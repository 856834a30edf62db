import * as v from "valibot";
import type { Answer, SuggestOptions } from "../core/answer.js";
import { RetitleError } from "../core/errors.js";
import { flag, parseOptions, suggestOptionFields } from "../core/options.js";
import { parseQuestion, type UntitledQuestion } from "../core/question.js";
import { openSuggester, type Suggester, type SuggesterOptions } from "./suggester.js";

export type { Answer, Finding, Judgement, Suggestion, SuggestOptions } from "../core/answer.js";
export type { Edit, EditKind } from "../core/explain/kinds.js";
export type { BodyFormat, Question, UntitledQuestion } from "../core/question.js";
export type { Settings } from "../core/settings.js";
export { RetitleError, type Suggester, type SuggesterOptions };

const threadRange = "must be a whole number from 1";
const suggesterOptionFields = {
  model: v.optional(v.string("must be a folder's path")),
  rulesOnly: flag("Use no model."),
  threads: v.optional(v.pipe(v.number(threadRange), v.integer(threadRange), v.minValue(1, threadRange))),
  // They are checked as they are loaded.
  settings: v.optional(v.custom<SuggesterOptions["settings"]>(() => true)),
};

/** The HTTP API takes its options in the question, and here they would go unread. A row's other fields may stay. */
function withNoOptions<Given>(question: Given): Given {
  const misplaced = Object.keys(question ?? {}).find((key) => /^(?:rules_?only|keep_?variants)$/i.test(key));
  if (misplaced) throw new RetitleError(`"${misplaced}" is an option, and no part of the question`);
  return question;
}

export async function createSuggester(options: SuggesterOptions = {}): Promise<Suggester> {
  const suggester = await openSuggester(parseOptions(suggesterOptionFields, options));
  return {
    ...suggester,
    suggest: async (question, own = {}) =>
      suggester.suggest(withNoOptions(question), parseOptions(suggestOptionFields, own)),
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
  const checked = parseQuestion(withNoOptions(question), options);
  // The working folder decides which settings apply, and what a relative path means.
  const key = JSON.stringify([options.model, options.rulesOnly, options.threads, options.settings, process.cwd()]);
  const opening = opened.get(key) ?? openSuggester(options);
  opened.set(key, opening);
  opening.catch(() => opened.delete(key));
  return (await opening).suggest(checked, options);
}
