import type { Answer, Judgement, SuggestOptions } from "../core/answer.js";
import { RetitleError } from "../core/errors.js";
import { houseStyle } from "../core/house-style.js";
import { parseQuestion, type Question, type UntitledQuestion } from "../core/question.js";
import type { Settings } from "../core/settings.js";
import { judge, suggest } from "../core/suggest.js";
import { inBatches } from "./batches.js";
import { checksumOf } from "./files/hash.js";
import { defaultModelFolder, openModel } from "./model-folder.js";
import { loadSettings, settingsFileFor } from "./settings-file.js";

type Many<Item> = Iterable<Item> | AsyncIterable<Item>;

export interface SuggesterOptions {
  /** A model folder. The default is the one that ships with retitle. */
  model?: string | undefined;
  /** Use the rules alone, and load no model. */
  rulesOnly?: boolean | undefined;
  /** Threads for the model. The default is the number of cores, and 4 at most. */
  threads?: number | undefined;
  /** Settings, or their file. The default is `retitle.json` in the working folder, if there is one. */
  settings?: string | Settings | undefined;
}

export interface Suggester {
  /** A checksum of the model and the settings: what the answers depend on, besides the release. */
  readonly signature: { model: string | null; settings: string | null };
  /** The file that the settings came from, if any. */
  readonly settingsFile: string | undefined;
  suggest(question: UntitledQuestion, options?: SuggestOptions): Promise<Answer>;
  /** Answers in order. It reads only a few questions ahead, so the input may be of any length. */
  suggestAll(questions: Many<UntitledQuestion>, options?: SuggestOptions): AsyncGenerator<Answer>;
  /** The verdicts alone, in order and several times faster. */
  judgeAll(questions: Many<Question>): AsyncGenerator<Judgement>;
  /** Frees the model, once the calls in progress are answered. */
  close(): Promise<void>;
}

export async function openSuggester({
  model: folder,
  rulesOnly,
  threads,
  settings: source,
}: SuggesterOptions = {}): Promise<Suggester> {
  const settings = await loadSettings(source);
  const style = houseStyle(settings);
  const model = rulesOnly ? undefined : await openModel(folder ?? defaultModelFolder, threads);
  let closing: Promise<void> | undefined;
  // One batch at a time: a thousand calls at once would otherwise hold a thousand encoded questions in memory.
  let queue: Promise<unknown> = Promise.resolve();

  function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    if (closing) throw new RetitleError("the suggester is closed");
    const result = queue.then(work);
    queue = result.catch(() => {});
    return result;
  }

  async function* checked(questions: Many<UntitledQuestion>, options?: SuggestOptions): AsyncGenerator<Question> {
    for await (const question of questions) yield parseQuestion(question, options);
  }

  return {
    signature: {
      model: model ? checksumOf({ ...model.manifest, training: undefined }) : null,
      settings: Object.keys(settings).length > 0 ? checksumOf(settings) : null,
    },
    settingsFile: settingsFileFor(source),
    async suggest(question, options) {
      const batch = [parseQuestion(question, options)];
      return (await inTurn(() => suggest(batch, model, style, options)))[0]!;
    },
    async *suggestAll(questions, options) {
      for await (const batch of inBatches(checked(questions, options)))
        yield* await inTurn(() => suggest(batch, model, style, options));
    },
    async *judgeAll(questions) {
      for await (const batch of inBatches(checked(questions))) yield* await inTurn(() => judge(batch, model, style));
    },
    close() {
      closing ??= queue.then(() => model?.release());
      return closing;
    },
  };
}
