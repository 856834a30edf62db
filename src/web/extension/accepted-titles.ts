import type { Suggestion } from "../../core/answer.js";
import { summaryOf } from "../../core/explain/reasons.js";
import { withOurWords } from "./edit-summary.js";
import type { PostForm } from "./post-form.js";
import { setValue, typeOver } from "./text-entry.js";

interface Acceptance {
  oldTitle: string;
  title: string;
  /** With those of the earlier suggestions that this one builds on. */
  reasons: string[];
}

/** The suggestions that were put into a form, in order. The edit summary always describes the last of them. */
export class AcceptedTitles {
  readonly #accepted: Acceptance[] = [];
  #inSummary = "";

  constructor(readonly form: PostForm) {}

  get canUndo(): boolean {
    return this.#accepted.length > 0;
  }

  accept({ title, type, reasons }: Suggestion): void {
    const oldTitle = this.form.title.value;
    const last = this.#accepted.at(-1);
    // After a rewrite, or the user's own change to the title, the earlier reasons may no longer be true.
    const earlier = type === "fix" && last?.title === oldTitle ? last.reasons : [];
    typeOver(this.form.title, title);
    this.#accepted.push({ oldTitle, title, reasons: [...new Set([...earlier, ...reasons])] });
    this.#updateSummary();
  }

  undo(): void {
    typeOver(this.form.title, this.#accepted.pop()!.oldTitle);
    this.#updateSummary();
  }

  /** Follows the browser's own undo, and says whether that brought back a title that we had replaced. */
  followUndo(): boolean {
    const undone = this.#accepted.findLastIndex(({ oldTitle }) => oldTitle === this.form.title.value);
    if (undone < 0) return false;
    this.#accepted.length = undone;
    this.#updateSummary();
    return true;
  }

  #updateSummary(): void {
    const field = this.form.editSummary?.();
    if (!field) return;
    const last = this.#accepted.at(-1);
    const words = last ? summaryOf(last.reasons) : "";
    const { text, ours } = withOurWords({ text: field.value, ours: this.#inSummary }, words);
    this.#inSummary = ours;
    if (text !== field.value) setValue(field, text);
  }
}
