import { newerFormat } from "../../core/format-version.js";
import { type WorklistItem, worklistFormatVersion } from "../../core/worklist.js";

export type Choice = { choice: "accepted"; edited: string } | { choice: "rejected" };

/**
 * An editor's choices, kept in the browser under the question's id and title. They outlast a reload, hold for a later
 * audit of the same questions, and two tabs do not overwrite each other.
 */
export class Choices {
  readonly #made = new Map<string, Choice>();
  readonly #prefix: string;
  /** False once the browser has refused to store one. */
  areSaved = true;

  constructor(source: string) {
    this.#prefix = `retitle-worklist ${JSON.stringify(source)} `;
    this.reload();
  }

  reload(): void {
    this.#withStorage((storage) => {
      if (this.areSaved) this.#made.clear();
      for (const [key, text] of Object.entries(storage)) {
        if (key.startsWith(this.#prefix) && !newerFormat(JSON.parse(text), worklistFormatVersion))
          this.#made.set(key, JSON.parse(text));
      }
    });
  }

  of(item: WorklistItem): Choice | undefined {
    return this.#made.get(this.#keyOf(item));
  }

  set(item: WorklistItem, choice: Choice | undefined): void {
    const key = this.#keyOf(item);
    if (choice) this.#made.set(key, choice);
    else this.#made.delete(key);
    const stored = JSON.stringify({ formatVersion: worklistFormatVersion, ...choice });
    this.#withStorage((storage) => (choice ? storage.setItem(key, stored) : storage.removeItem(key)));
  }

  #keyOf({ id = "", title }: WorklistItem): string {
    return `${this.#prefix}${id} ${title}`;
  }

  #withStorage(use: (storage: Storage) => void): void {
    try {
      use(localStorage);
    } catch {
      this.areSaved = false;
    }
  }
}
