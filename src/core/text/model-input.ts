import type { Body } from "./body.js";
import { excerpt } from "./excerpt.js";
import { specialIds, type Tokenizer } from "./tokenizer.js";

export interface Draft {
  title: string;
  language: string | undefined;
  body: Body;
}

export interface ModelInput {
  ids: number[];
  /** The title's own tokens. */
  titleIds: number[];
  /** The words that the slot tokens stand for. */
  slots: string[];
}

const codeShare = 1 / 8;

/**
 * `language: title <body> prose <code> code`, for training and serving alike.
 * The title is never cut; the body gets what is left of `inputTokens`.
 */
export function modelInput(draft: Draft, tokenizer: Tokenizer, inputTokens: number, slots: string[] = []): ModelInput {
  const encode = (text: string): number[] => tokenizer.encode(text, slots);
  const titleIds = encode(draft.title);
  const head = [...encode(`${draft.language ?? "question"}:`), ...titleIds];
  const room = Math.max(0, inputTokens - head.length - 3);
  const code = encode(draft.body.code.slice(0, 8 * room));
  const prose = excerpt(
    draft.body.prose,
    draft.title,
    room - Math.min(code.length, Math.floor(room * codeShare)),
    encode,
  );
  return {
    ids: [...head, specialIds.body, ...prose, specialIds.code, ...code.slice(0, room - prose.length), specialIds.end],
    titleIds,
    slots,
  };
}
