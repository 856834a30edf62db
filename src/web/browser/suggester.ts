import type { Answer, Judgement, SuggestOptions } from "../../core/answer.js";
import { messageOf, RetitleError } from "../../core/errors.js";
import type { Many } from "../../core/library.js";
import { parseQuestion, type Question, type UntitledQuestion } from "../../core/question.js";
import { parseSettings, type Settings } from "../../core/settings.js";
import { answererOf } from "./answerer.js";
import { openModelWorker } from "./model-worker.js";

export interface SuggesterOptions {
  /** Where the site serves the folder that `retitle-browser-files` wrote. The default is `/retitle/`. */
  model?: string | undefined;
  /** Use the rules alone, and fetch nothing. */
  rulesOnly?: boolean | undefined;
  /** Threads for the model, if the page is cross-origin isolated. The default is the number of cores, and 4 at most. */
  threads?: number | undefined;
  settings?: Settings | undefined;
}

export interface Suggester {
  suggest(question: UntitledQuestion, options?: SuggestOptions): Promise<Answer>;
  /** Answers in order. */
  suggestAll(questions: Many<UntitledQuestion>, options?: SuggestOptions): AsyncGenerator<Answer>;
  /** The verdicts alone, in order and several times faster. */
  judgeAll(questions: Many<Question>): AsyncGenerator<Judgement>;
  /** Ends the worker, once the calls in progress are answered. */
  close(): Promise<void>;
}

function checkSettings(given: unknown): Settings {
  try {
    return parseSettings(given);
  } catch (error) {
    throw new RetitleError(`cannot use the settings: ${messageOf(error)}`);
  }
}

export async function openSuggester({
  model = "/retitle/",
  rulesOnly,
  threads,
  settings: given,
}: Omit<SuggesterOptions, "settings"> & { settings?: unknown }): Promise<Suggester> {
  const settings = checkSettings(given ?? {});
  const worker = rulesOnly ? undefined : await openModelWorker(model, settings, threads);
  const answerer = worker ?? answererOf(settings);
  let closing: Promise<void> | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  function inTurn<Result>(question: Question, answer: (question: Question) => Promise<Result>): Promise<Result> {
    if (closing) throw new RetitleError("the suggester is closed");
    const result = queue.then(() => answer(question));
    queue = result.catch(() => {});
    return result;
  }

  const suggest: Suggester["suggest"] = async (question, options) =>
    inTurn(parseQuestion(question, options), (checked) => answerer.suggest(checked, options));

  return {
    suggest,
    async *suggestAll(questions, options) {
      for await (const question of questions) yield suggest(question, options);
    },
    async *judgeAll(questions) {
      for await (const question of questions) yield inTurn(parseQuestion(question), answerer.judge);
    },
    close() {
      closing ??= queue.then(() => worker?.terminate());
      return closing;
    },
  };
}
