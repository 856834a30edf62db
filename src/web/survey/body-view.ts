import type { BodyBlock } from "../../core/survey.js";
import { element } from "../element.js";

/** The box scrolls, so it takes the keyboard's focus. */
export function bodyView(blocks: readonly BodyBlock[]): HTMLElement {
  return element(
    "div",
    { className: "body", tabIndex: 0 },
    ...blocks.map(({ text, isCode }) => element(isCode ? "pre" : "p", {}, text)),
  );
}
