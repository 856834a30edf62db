import type { WorklistItem } from "../../core/worklist.js";
import type { Entry, StoredEntries } from "./stored-entries.js";

type Listener = (changed: readonly WorklistItem[]) => void;

/**
 * The page's one state: each title's wording and choice. The cards, the counts and the exports are drawn from it and
 * keep no copy, and each change is stored as it is made.
 */
export class Choices {
  readonly #entries = new Map<WorklistItem, Entry>();
  readonly #unsaved = new Set<WorklistItem>();
  readonly #listeners: Listener[] = [];
  /** What each change of a choice in this tab replaced, oldest first. */
  #history: { item: WorklistItem; before: Entry }[] = [];
  #isReadable = true;

  constructor(private readonly stored: StoredEntries) {
    this.readStorage();
  }

  get areSaved(): boolean {
    return this.#isReadable && this.#unsaved.size === 0;
  }

  onChange(listener: Listener): void {
    this.#listeners.push(listener);
  }

  of(item: WorklistItem): Entry["choice"] {
    return this.#entries.get(item)?.choice;
  }

  wordingOf(item: WorklistItem): string {
    return this.#entries.get(item)?.wording ?? firstSuggestion(item);
  }

  isDraft(item: WorklistItem): boolean {
    return !this.of(item) && this.wordingOf(item) !== firstSuggestion(item);
  }

  count(choice: NonNullable<Entry["choice"]>): number {
    return [...this.#entries.values()].filter((entry) => entry.choice === choice).length;
  }

  /** A choice was about the old wording, so a new one takes it back. Nothing half typed is then ever exported. */
  reword(item: WorklistItem, wording: string): void {
    if (wording !== this.wordingOf(item)) this.#change(item, { wording });
  }

  /** False if the wording is empty or is the old title. */
  accept(item: WorklistItem): boolean {
    const wording = this.wordingOf(item).trim();
    if (!wording || wording === item.title.trim()) return false;
    this.#change(item, { choice: "accepted", wording });
    return true;
  }

  reject(item: WorklistItem): void {
    this.#change(item, { ...this.#entries.get(item), choice: "rejected" });
  }

  /** The titles whose choices this tab changed, the latest last. */
  get changedItems(): WorklistItem[] {
    return this.#history.map(({ item }) => item);
  }

  canUndo(item: WorklistItem): boolean {
    return this.of(item) !== undefined || this.#history.some((step) => step.item === item);
  }

  /** Takes back the title's last change of choice. One made before this tab opened, or in another, is cleared. */
  undo(item: WorklistItem): void {
    const at = this.#history.findLastIndex((step) => step.item === item);
    const [step] = at < 0 ? [] : this.#history.splice(at, 1);
    this.#set(item, step?.before ?? { wording: this.#entries.get(item)?.wording });
  }

  /** Takes in what other tabs have stored, and returns the titles that changed. */
  readStorage(): WorklistItem[] {
    let stored: Map<WorklistItem, Entry>;
    try {
      stored = this.stored.read();
    } catch {
      this.#isReadable = false;
      return [];
    }
    const changed = [...new Set([...stored.keys(), ...this.#entries.keys()])].filter(
      (item) => !this.#unsaved.has(item) && !isSame(stored.get(item), this.#entries.get(item)),
    );
    for (const item of changed) this.#entries.set(item, stored.get(item) ?? {});
    this.#history = this.#history.filter(({ item }) => !changed.includes(item));
    this.#announce(changed);
    return changed;
  }

  #change(item: WorklistItem, entry: Entry): void {
    const before = this.#entries.get(item) ?? {};
    if (entry.choice !== before.choice) this.#history.push({ item, before });
    this.#set(item, entry);
  }

  #set(item: WorklistItem, entry: Entry): void {
    this.#entries.set(item, entry);
    try {
      this.stored.write(item, entry);
      this.#unsaved.delete(item);
    } catch {
      this.#unsaved.add(item);
    }
    this.#announce([item]);
  }

  #announce(changed: readonly WorklistItem[]): void {
    for (const listener of this.#listeners) listener(changed);
  }
}

function firstSuggestion({ suggestions }: WorklistItem): string {
  return suggestions[0]?.title ?? "";
}

function isSame(first: Entry = {}, second: Entry = {}): boolean {
  return first.choice === second.choice && first.wording === second.wording;
}
