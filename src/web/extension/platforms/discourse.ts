import { splitTags } from "../../../core/question.js";
import { markdownOf } from "../editor-markdown.js";
import { all, type PostForm, type TextField } from "../post-form.js";

/** As Discourse's templates had the markup from 2023 to 2026. test/support/sites/ has a sample of each form. */
const selectors = {
  /** The composer has no title while it holds a reply. A title that is edited in place may be a textarea. */
  title: "#reply-control input#reply-title, .edit-topic-title :is(input, textarea)#edit-title",
  form: "#reply-control, .edit-topic-title",
  titleBox: ".title-and-category, .edit-title__wrapper",
  /** A textarea, or ProseMirror. */
  editor: ".d-editor-input",
  inPlace: ".edit-topic-title",
  postedBody: "#post_1 .cooked",
  /** A code block's language picker and buttons, a link's preview, an image's caption and a quotation's heading. */
  notProse: "select, button, aside.onebox, .onebox-wrapper, .lightbox .meta, aside.quote > .title",
  tags: ".mini-tag-chooser .select-kit-header",
};

export function discourseForms(): PostForm[] {
  return all<TextField>(selectors.title).map((title) => {
    const root = title.closest(selectors.form)!;
    return {
      platform: "discourse",
      root,
      title,
      titleBox: title.closest(selectors.titleBox) ?? title,
      titleLength: title.maxLength > 0 ? { max: title.maxLength } : {},
      read: () => ({
        kind: "question",
        body: bodyOf(root.matches(selectors.inPlace) ? all(selectors.postedBody)[0] : all(selectors.editor, root)[0]),
        tags: splitTags(root.querySelector<HTMLElement>(selectors.tags)?.dataset.name ?? ""),
      }),
    };
  });
}

function bodyOf(body: Element | undefined): string {
  if (body instanceof HTMLTextAreaElement) return body.value;
  return body ? markdownOf(body, selectors.notProse) : "";
}
