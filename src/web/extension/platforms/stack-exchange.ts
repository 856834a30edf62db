import { splitTags } from "../../../core/question.js";
import { markdownOf, textOf } from "../editor-markdown.js";
import { all, type PostForm, type TextField } from "../post-form.js";

/** As userscripts showed the markup from 2022 to 2025. test/support/sites/ has a sample of each form. */
const selectors = {
  // Some userscripts turn the title into a textarea. An image in the rich editor has a field named "title" too.
  title: ":is(input:not([type=hidden]), textarea):is(#title, [name=title], .js-post-title-field):not(.js-editor *)",
  form: "form[id^=post-form], form.inline-post, .editing-review-content",
  /** The site lays its validation icon and counter over the field inside this box. */
  titleBox: ".ps-relative",
  classicBody: "textarea:is([id^=wmd-input], .js-post-body-field, [name=post-text])",
  stacksBody: ".js-editor.ProseMirror",
  stacksBacking: "textarea.js-stacks-editor-backing-textarea",
  /** The Stacks editor's only block while it is in Markdown mode. */
  markdownSource: ":scope > pre.markdown",
  /** What the rich editor draws among the text: a code block's language picker, an image's form, a link's tooltip. */
  editorControl: "div:has(> pre.js-code-view) > :not(pre), button, [contenteditable=false]:not(.html_block, .s-tag)",
  /** The field in which an asker answers their own question, or the box around it. */
  ownAnswer: "[name=post-text-answer], #inline-answer",
  tags: "input:is(#tagnames, .js-post-tags-field)",
  summary: "input[id^=edit-comment], .js-post-edit-comment-field",
};

/** Those in which a question is asked or edited. The forms for answers and tag wikis have no title. */
export function stackExchangeForms(): PostForm[] {
  return all<TextField>(selectors.title).flatMap((title): PostForm | [] => {
    const root = title.closest(selectors.form) ?? title.closest("form");
    const isPost =
      root?.matches(selectors.form) || root?.querySelector(`${selectors.classicBody}, ${selectors.stacksBody}`);
    if (!root || !isPost || root.querySelector(selectors.title) !== title) return [];
    const [min, max] = [Number(title.dataset.minLength), Number(title.dataset.maxLength)];
    return {
      platform: "stack-exchange",
      root,
      title,
      titleBox: title.parentElement?.matches(selectors.titleBox) ? title.parentElement : title,
      titleLength: { ...(min > 0 && { min }), ...(max > 0 && { max }) },
      read: () => ({
        kind: "question",
        body: bodyOf(root),
        tags: splitTags(root.querySelector<TextField>(selectors.tags)?.value ?? ""),
      }),
      editSummary: () => root.querySelector<TextField>(selectors.summary),
    };
  });
}

/** The Stacks editor's backing textarea may be out of date, so its own text is read. The ask wizard has two bodies. */
function bodyOf(root: Element): string {
  const editors = questionParts(root, selectors.stacksBody).map((editor) => {
    const source = editor.querySelector(selectors.markdownSource);
    return source ? textOf(source, selectors.editorControl) : markdownOf(editor, selectors.editorControl);
  });
  const textareas = questionParts<TextField>(root, selectors.classicBody).map(({ value }) => value);
  return (editors.length > 0 ? editors : textareas).join("\n\n");
}

/** The ask page may also hold the asker's own answer, in an editor just like the body's. */
function questionParts<Part extends Element>(root: Element, selector: string): Part[] {
  return all<Part>(selector, root).filter(
    (part) => !part.closest(selectors.ownAnswer) && !submittedField(part)?.matches(selectors.ownAnswer),
  );
}

/** A Stacks editor has no name of its own. Its text is submitted in the nearest textarea. */
function submittedField(part: Element): Element | undefined {
  const anyField = `${selectors.classicBody}, ${selectors.stacksBacking}, textarea:is(${selectors.ownAnswer})`;
  if (part.matches(anyField)) return part;
  const box = part.closest(`:has(${anyField})`);
  return box ? all(anyField, box)[all(selectors.stacksBody, box).indexOf(part)] : undefined;
}
