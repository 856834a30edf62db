import type { BodyBlock } from "../core/text/body-blocks.js";
import { element } from "./element.js";

/** A question's body as paragraphs and blocks of code, in its own order. */
export function bodyView(blocks: readonly BodyBlock[]): HTMLElement[] {
  return blocks.map(({ text, isCode, isCut }) => element(isCode ? "pre" : "p", {}, isCut ? `${text} …` : text));
}
