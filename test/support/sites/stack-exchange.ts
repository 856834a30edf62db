import { readFileSync } from "node:fs";

// Forms with the site's ids and classes, the real Stacks styles and the real Stacks editor.

const packageFiles = {
  "/stacks.css": ["@stackoverflow/stacks/dist/css/stacks.min.css", "text/css"],
  "/editor.css": ["@stackoverflow/stacks-editor/dist/styles.css", "text/css"],
  "/editor.js": ["@stackoverflow/stacks-editor/dist/app.bundle.js", "text/javascript"],
};

const field = (label, control) =>
  `<div class="d-flex fd-column g4 mb16"><label class="s-label">${label}</label>${control}</div>`;
const title = field(
  "Title",
  `<div class="ps-relative"><input id="title" name="title" type="text" maxlength="300" class="s-input js-post-title-field" data-min-length="15" data-max-length="150"></div><div id="counter" class="fs-caption fc-light"></div>`,
);
const classicBody = (id, name = "post-text") =>
  field("Body", `<textarea id="${id}" name="${name}" class="s-textarea js-post-body-field" rows="4"></textarea>`);
const stacksBody = (label, name = "") =>
  field(
    label,
    `<div class="js-stacks-editor-container"></div><textarea hidden name="${name}" class="js-stacks-editor-backing-textarea">out of date</textarea>`,
  );
const tags = `<input id="tagnames" name="tagnames" class="js-post-tags-field" style="display:none" value="python">`;
const summary = field(
  "Edit summary",
  `<input id="edit-comment-7" name="edit-comment" maxlength="300" class="s-input">`,
);
const submit = `<button class="s-btn s-btn__filled">Save</button>`;

export const forms = {
  ask: `<form id="post-form">${title}${classicBody("wmd-input")}${tags}${submit}</form>`,
  selfAnswered: `<form id="post-form">${title}${classicBody("wmd-input")}${tags}${classicBody("wmd-input-42", "post-text-answer")}${stacksBody("Answer", "post-text-answer")}${submit}</form>`,
  wizard: `<form id="post-form">${title}${stacksBody("What are the details?")}${stacksBody("What did you try?")}${tags}${stacksBody("Answer", "post-text-answer")}${submit}</form>`,
  edit: `<form id="post-form-7">${title}${stacksBody("Body")}${tags}${summary}${submit}</form>`,
  inline: `<form class="inline-post">${title}${classicBody("wmd-input-7")}${tags}${summary}${submit}</form>`,
  review: `<div class="editing-review-content"><form>${title}${classicBody("wmd-input-7")}${tags}${summary}${submit}</form></div>`,
  answer: `<form id="post-form">${classicBody("wmd-input")}${submit}</form>`,
  tagWiki: `<form id="post-form-9">${field("Excerpt", '<textarea name="excerpt"></textarea>')}${classicBody("wmd-input-9")}${summary}</form>`,
  profile: `<form id="user-edit-form">${field("Job title", '<input id="title" name="title" class="s-input">')}</form>`,
};

const siteScript = `
  window.submitted = [];
  window.cancelled = 0;
  addEventListener("submit", (event) => {
    event.preventDefault();
    submitted.push(Object.fromEntries(new FormData(event.target)));
  });
  for (const type of ["keydown", "keyup"]) document.addEventListener(type, ({ key }) => (cancelled += key === "Escape"));
  document.addEventListener("keyup", ({ target }) => {
    if (target.id === "title") counter.textContent = target.value.length + " characters";
  });
  window.editors = [...document.querySelectorAll(".js-stacks-editor-container")].map(
    (box) => new stacksEditor.StacksEditor(box, "", {}),
  );`;

/** What the stand-in for the site answers at a URL. `?form=a,b` chooses the forms, and `&dark` the theme. */
export function stackExchangeReply({ pathname, searchParams }) {
  const [file, contentType] = packageFiles[pathname] ?? [];
  if (file) return { contentType, body: readFileSync(`node_modules/${file}`) };
  const markup = (searchParams.get("form") ?? "")
    .split(",")
    .map((name) => forms[name] ?? "")
    .join("");
  const editor = markup.includes("stacks-editor")
    ? '<link rel="stylesheet" href="/editor.css"><script src="/editor.js"></script>'
    : "";
  const body = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>A question</title><link rel="icon" href="data:,">
    <link rel="stylesheet" href="/stacks.css">${editor}
    <body class="${searchParams.has("dark") ? "theme-dark" : ""} bg-white"><main class="p24 wmx8">${markup}</main><script>${siteScript}</script>`;
  return { contentType: "text/html", body };
}
