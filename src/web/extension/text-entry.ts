import type { TextField } from "./post-form.js";

/** Enters the text as typing would, so that it joins the browser's own undo history and the caret ends after it. */
export function typeOver(field: TextField, text: string): void {
  field.focus();
  field.select();
  // A field that is hidden takes no focus, and the command would then type into whatever has it.
  const isTyped = document.activeElement === field && document.execCommand("insertText", false, text);
  if (isTyped && field.value === text) announce(field, ["keyup", "change"]);
  else setValue(field, text);
}

/** React hides the `value` setter to ignore such changes, but only from the page's own scripts. Ours is the native one. */
export function setValue(field: TextField, text: string): void {
  field.value = text;
  announce(field, ["input", "keyup", "change"]);
}

/** The site's counter and validation listen for these. */
function announce(field: TextField, types: string[]): void {
  for (const type of types) field.dispatchEvent(new Event(type, { bubbles: true }));
}
