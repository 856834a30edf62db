import type { BodyBlock } from "../core/worklist.js";
import { element } from "./element.js";

/** A question's body as paragraphs and blocks of code, in its own order. */
export function bodyView(blocks: readonly BodyBlock[]): HTMLElement[] {
  return blocks.flatMap(({ text, isCode, isCut }): HTMLElement[] => {
    const shown = isCut ? `${text} …` : text;
    return isCode ? [element("pre", {}, shown)] : shown.split("\n").map((paragraph) => element("p", {}, paragraph));
  });
}
