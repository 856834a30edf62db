import { type Question, splitTags } from "../../core/question.js";
import { markdownOf } from "./editor-markdown.js";
import type { TitleLength } from "./messages.js";
import { selectors } from "./selectors.js";

export type TextField = HTMLInputElement | HTMLTextAreaElement;

/** A form in which a question is asked or edited. Those for answers and tag wikis have no title. */
export interface PostForm {
  root: Element;
  title: TextField;
}

export function findPostForms(): PostForm[] {
  return [...document.querySelectorAll<TextField>(selectors.title)].flatMap((title) => {
    const root = title.closest(selectors.form) ?? title.closest("form");
    const isPost =
      root?.matches(selectors.form) || root?.querySelector(`${selectors.classicBody}, ${selectors.stacksBody}`);
    // Two helpers in one form would each remove the other as a leftover, without end.
    return root && isPost && root.querySelector(selectors.title) === title ? [{ root, title }] : [];
  });
}

export function readQuestion({ root, title }: PostForm): Question {
  // The Stacks editor's backing textarea may be out of date, so its own text is read. The ask wizard has two bodies.
  const editors = questionParts(root, selectors.stacksBody).map(markdownOf);
  const textareas = questionParts<TextField>(root, selectors.classicBody).map(({ value }) => value);
  return {
    title: title.value,
    body: (editors.length > 0 ? editors : textareas).join("\n\n"),
    tags: splitTags(root.querySelector<TextField>(selectors.tags)?.value ?? ""),
  };
}

/** The ask page may also hold the asker's own answer, in an editor just like the body's. */
function questionParts<Part extends Element>(root: Element, selector: string): Part[] {
  return [...root.querySelectorAll<Part>(selector)].filter(
    (part) => !part.closest(selectors.ownAnswer) && !submittedField(part)?.matches(selectors.ownAnswer),
  );
}

/** A Stacks editor has no name of its own. Its text is submitted in the nearest textarea. */
function submittedField(part: Element): Element | undefined {
  const anyField = `${selectors.classicBody}, ${selectors.stacksBacking}, textarea:is(${selectors.ownAnswer})`;
  if (part.matches(anyField)) return part;
  const box = part.closest(`:has(${anyField})`);
  if (!box) return undefined;
  return box.querySelectorAll(anyField)[[...box.querySelectorAll(selectors.stacksBody)].indexOf(part)];
}

/** The limits that the field declares for the site's own counter, or else Stack Overflow's. */
export function titleLengthOf({ title }: PostForm): TitleLength {
  return { min: Number(title.dataset.minLength) || 15, max: Number(title.dataset.maxLength) || 150 };
}
