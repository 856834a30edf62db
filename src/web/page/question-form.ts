import { element } from "../element.js";
import { type Draft, loadDrafts, saveDrafts } from "./drafts.js";
import { examples } from "./examples.js";

const draftFields = ["title", "body", "tags"] as const;
const setAside: Draft[] = [];
let isSaved = true;

export const byId = (id: string): HTMLElement => document.getElementById(id)!;
export const field = (id: string): HTMLInputElement => byId(id) as HTMLInputElement;

export function shownDraft(): Draft {
  return {
    title: field("title").value,
    body: field("body").value,
    tags: field("tags").value,
    kind: field("kind").value as Draft["kind"],
  };
}

/** Brings back what this tab held, and from then on loses nothing that is typed. */
export function keepDrafts(onChange: () => void): void {
  const stored = loadDrafts();
  if (stored) {
    setAside.push(...stored.setAside);
    field("rules-only").checked = stored.rulesOnly;
    show(stored.shown);
  }
  byId("question").addEventListener("input", ({ target }) => {
    if (target === field("token")) return;
    save();
    onChange();
  });
  window.addEventListener("beforeunload", (event) => {
    if (!isSaved && [shownDraft(), ...setAside].some(isUsersOwn)) event.preventDefault();
  });
}

/** The one way to put another question into the form. What the user had typed there gets a button to bring it back. */
export function switchTo(draft: Draft): void {
  const shown = shownDraft();
  if (isUsersOwn(shown)) setAside.push(shown);
  show(draft);
  byId("question").dispatchEvent(new Event("input"));
}

function isUsersOwn(draft: Draft): boolean {
  const isExample = examples.some((example) => draftFields.every((name) => example[name] === draft[name]));
  return !isExample && draftFields.some((name) => draft[name].trim());
}

function show(draft: Draft): void {
  for (const name of draftFields) field(name).value = draft[name];
  field("kind").value = draft.kind;
  byId("set-aside").replaceChildren(...setAside.map(bringBackButton));
}

function bringBackButton(draft: Draft, at: number): HTMLElement {
  const onclick = (): void => {
    setAside.splice(at, 1);
    switchTo(draft);
    field("title").focus();
  };
  const opening = (draft.title.trim() || draft.body.trim() || draft.tags).slice(0, 150);
  return element("button", { type: "button", onclick }, `Bring back your question: ${opening}`);
}

function save(): void {
  isSaved = saveDrafts({ shown: shownDraft(), setAside, rulesOnly: field("rules-only").checked });
}
