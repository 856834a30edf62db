import { markdownOf } from "../editor-markdown.js";
import { all, nearest, type PostForm, type TextField } from "../post-form.js";

/**
 * As other extensions showed the markup up to 2026: first the React pages', then the older one that GitHub Enterprise
 * Server may have. Classes end in a hash that changes. test/support/sites/ has a sample of each form.
 */
const selectors = {
  title: 'input:is([aria-label="Add a title"], [data-testid=issue-title-input], [name="issue[title]"])',
  titleEditor: "[class*=HeaderEditorContainer], form.js-issue-update, :has(> [data-testid=issue-title-input])",
  newIssue: "[class*=mainContentSection], form#new_issue, [role=dialog]",
  /** Only a new issue's form has it, even when that opens over a pull request. */
  surelyIssue: "[class*=CreateIssueForm]",
  plainBody: 'textarea:is([aria-label="Markdown value"], [name="issue[body]"])',
  formField:
    ':is(textarea, input[type=text], input:not([type])):is([class*=formElementsContainer] *, [name^="issue_form["])',
  fieldLabel: "label, legend",
  postedBody: "[data-testid=issue-body] .markdown-body, .js-comment-body",
  /** A template's checklist, and a code block's copy button. */
  notProse: ".task-list-item, .zeroclipboard-container, button",
  labels: "[data-testid=issue-labels], .js-issue-labels",
  labelName: "[class*=TokenTextContainer], .IssueLabel",
};

/** Their titles have the same fields as an issue's. */
const otherPostsPath = /^\/[^/]+\/[^/]+\/(pull|compare|discussions)(\/|$)/;

export function gitHubForms(): PostForm[] {
  return all<TextField>(selectors.title).flatMap((title): PostForm | [] => {
    if (otherPostsPath.test(location.pathname) && !title.closest(selectors.surelyIssue)) return [];
    const isEdit = title.closest(selectors.titleEditor) !== null;
    const root = isEdit ? title.closest(`:has(${selectors.postedBody})`) : title.closest(selectors.newIssue);
    if (!root && !isEdit) return [];
    return {
      platform: "github",
      root: root ?? document.body,
      title,
      titleBox: title,
      titleLength: {},
      read: () => ({ kind: "issue", ...(isEdit ? postedIssue(title) : { body: draftBody(root!) }) }),
    };
  });
}

function postedIssue(title: TextField): { body: string; tags: string[] } {
  const [body, labels] = [nearest(title, selectors.postedBody), nearest(title, selectors.labels)];
  return {
    body: body ? markdownOf(body, selectors.notProse) : "",
    tags: labels ? all(selectors.labelName, labels).map(({ textContent }) => textContent.trim()) : [],
  };
}

/** An issue form's fields are joined as GitHub will join them, each under its label. */
function draftBody(form: Element): string {
  const fields = all<TextField>(selectors.formField, form);
  if (fields.length === 0) return form.querySelector<TextField>(selectors.plainBody)?.value ?? "";
  return fields
    .filter(({ value }) => value.trim())
    .map((field) => {
      const label = field.labels?.[0] ?? nearest(field, selectors.fieldLabel);
      // A star marks a field that is required.
      return `### ${label?.textContent.replace(/[\s*]+/g, " ").trim() ?? ""}\n\n${field.value}`;
    })
    .join("\n\n");
}
