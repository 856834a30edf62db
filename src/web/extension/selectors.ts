/** The site's markup, as userscripts showed it from 2022 to 2025. test/support/site-pages.ts has a sample of each form. */
export const selectors = {
  // Some userscripts turn the title into a textarea.
  title: ":is(input:not([type=hidden]), textarea):is(#title, [name=title], .js-post-title-field)",
  form: "form[id^=post-form], form.inline-post, .editing-review-content",
  /** The site lays its validation icon and counter over the field inside this box. */
  titleBox: ".ps-relative",
  classicBody: "textarea:is([id^=wmd-input], .js-post-body-field, [name=post-text])",
  stacksBody: ".js-editor.ProseMirror",
  /** The Stacks editor's only block while it is in Markdown mode. */
  markdownSource: ":scope > pre.markdown",
  tags: "input:is(#tagnames, .js-post-tags-field)",
  summary: "input[id^=edit-comment], .js-post-edit-comment-field",
};
