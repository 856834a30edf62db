import type { Body } from "./body.js";
import { excerpt } from "./excerpt.js";
import { specialIds, type Tokenizer } from "./tokenizer.js";

export interface Draft {
  title: string;
  language: string | undefined;
  body: Pick<Body, "prose" | "code">;
}

/** How a model's input is built. It must be as it was in the model's training. */
export interface InputShape {
  inputTokens: number;
  /** An error message in the code goes in front of the rest, and gets more room. */
  errorFirst: boolean;
}

export interface ModelInput {
  ids: number[];
  /** The title's own tokens. */
  titleIds: number[];
  /** The words that the slot tokens stand for. */
  slots: string[];
}

const codeShare = { plain: 1 / 8, withError: 1 / 3 };
const errorCharacters = 160;
const errorMessage =
  /(?<![\w.$])[\w.$]*(?:Error|Exception|Warning)(?:\[\w+\])?: |\b(?:[Ff]atal error|Parse error|[Ee]rror(?: [A-Z]+\d+|\[\w+\])?|ERROR(?: \d+)?|fatal|panic|Warning|Notice): (?=\S+ \S+ \S+)/;

/**
 * `language: title <body> prose <code> code`, for training and serving alike.
 * The title is never cut; the body gets what is left of `inputTokens`.
 */
export function modelInput(draft: Draft, tokenizer: Tokenizer, shape: InputShape, slots: string[] = []): ModelInput {
  const { title, language, body } = draft;
  const encode = (text: string, most?: number): number[] => tokenizer.encode(text, slots, most);
  const titleIds = encode(title);
  const head = [...encode(`${language ?? "question"}:`), ...titleIds];
  const room = Math.max(0, shape.inputTokens - head.length - 3);
  const errorAt = shape.errorFirst ? body.code.search(errorMessage) : -1;
  const shown =
    errorAt > 0 ? `${body.code.slice(errorAt, errorAt + errorCharacters)} ${body.code.slice(0, errorAt)}` : body.code;
  const code = (most: number): number[] => encode(shown.slice(0, 8 * room), most);
  const codeRoom = code(Math.floor(room * (errorAt < 0 ? codeShare.plain : codeShare.withError))).length;
  const prose = excerpt(body.prose, title, room - codeRoom, encode);
  return {
    ids: [...head, specialIds.body, ...prose, specialIds.code, ...code(room - prose.length), specialIds.end],
    titleIds,
    slots,
  };
}
