import type { Suggestion } from "../../core/answer.js";
import type { PostForm, TextField } from "./post-form.js";
import { selectors } from "./selectors.js";

const summaryLimit = 300;

/** A suggestion that was put into the form. */
export interface Acceptance {
  oldTitle: string;
  /** Takes our words out of the edit summary, and leaves the user's. */
  withdrawSummary(): void;
}

export function accept(form: PostForm, { title, summary }: Suggestion): Acceptance {
  const oldTitle = form.title.value;
  typeOver(form.title, title);
  const field = form.root.querySelector<TextField>(selectors.summary);
  const addition = field ? additionTo(field.value, summary) : "";
  if (field && addition) setValue(field, field.value + addition);
  return {
    oldTitle,
    withdrawSummary: () => field && addition && setValue(field, field.value.replace(addition, "")),
  };
}

/** Enters the text as typing would, so that it joins the browser's own undo history and the caret ends after it. */
export function typeOver(field: TextField, text: string): void {
  field.focus();
  field.select();
  // A field that is hidden takes no focus, and the command would then type into whatever has it.
  const isTyped = document.activeElement === field && document.execCommand("insertText", false, text);
  if (isTyped && field.value === text) announce(field, ["keyup", "change"]);
  else setValue(field, text);
}

function setValue(field: TextField, text: string): void {
  field.value = text;
  announce(field, ["input", "keyup", "change"]);
}

/** The site's counter and validation listen for these. */
function announce(field: TextField, types: string[]): void {
  for (const type of types) field.dispatchEvent(new Event(type, { bubbles: true }));
}

function additionTo(written: string, summary: string): string {
  if (written.includes(summary)) return "";
  const separator = written.trim() ? "; " : "";
  const fitting = [summary, "Title: reworded"].find((text) => (written + separator + text).length <= summaryLimit);
  return fitting ? separator + fitting : "";
}
