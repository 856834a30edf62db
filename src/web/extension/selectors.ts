/** The site's markup, as userscripts showed it from 2022 to 2025. test/support/site-pages.ts has a sample of each form. */
export const selectors = {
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
