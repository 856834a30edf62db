import { type Question, splitTags } from "../../core/question.js";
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
    return root && isPost ? [{ root, title }] : [];
  });
}

export function readQuestion({ root, title }: PostForm): Question {
  // The Stacks editor's backing textarea may be out of date, so its own text is read. The ask wizard has two bodies.
  const editors = [...root.querySelectorAll<HTMLElement>(selectors.stacksBody)].map(markdownOf);
  const textareas = [...root.querySelectorAll<TextField>(selectors.classicBody)].map(({ value }) => value);
  return {
    title: title.value,
    body: (editors.length > 0 ? editors : textareas).join("\n\n"),
    tags: splitTags(root.querySelector<TextField>(selectors.tags)?.value ?? ""),
  };
}

function markdownOf(editor: HTMLElement): string {
  const source = editor.querySelector(selectors.markdownSource);
  if (source) return source.textContent;
  return [...editor.children]
    .map((block) => {
      const code = block.matches("pre") ? block : block.querySelector(":scope > pre");
      if (code) return code.textContent.replace(/^/gm, "    ");
      // What the rich editor shows is plain text, whatever signs of Markdown it holds.
      // biome-ignore lint/performance/useDomNodeTextContent: textContent would run the items of a list together.
      return (block as HTMLElement).innerText.replace(/[\\`*_<>&#[\]~]/g, "\\$&");
    })
    .join("\n\n");
}

/** The limits that the field declares for the site's own counter, or else Stack Overflow's. */
export function titleLengthOf({ title }: PostForm): TitleLength {
  return { min: Number(title.dataset.minLength) || 15, max: Number(title.dataset.maxLength) || 150 };
}
