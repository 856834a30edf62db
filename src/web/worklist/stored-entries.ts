import type { WorklistItem } from "../../core/worklist.js";

/** All that an editor has done to one title. With no wording, the field holds the first suggestion. */
export interface Entry {
  choice?: "accepted" | "rejected" | undefined;
  wording?: string | undefined;
}

// Version 1 held `choice` and `edited` under the id and title alone. Its records are read where a question has no newer
// one, and never changed, so that the pages which wrote them still work.
const storageVersion = 2;

/** The entries in the browser's storage, a record for each question. Both methods throw if the browser refuses. */
export class StoredEntries {
  readonly #keys = new Map<WorklistItem, string>();
  readonly #itemsByKey = new Map<string, WorklistItem>();
  readonly #itemsByVersion1Key = new Map<string, WorklistItem[]>();

  constructor(source: string, items: readonly WorklistItem[]) {
    const copies = new Map<string, number>();
    for (const item of items) {
      const { id = "", title, fingerprint = "" } = item;
      const question = JSON.stringify([source, String(id), title, fingerprint]);
      const copy = (copies.get(question) ?? 0) + 1;
      copies.set(question, copy);
      const key = `retitle-worklist-entry ${question} ${copy}`;
      this.#keys.set(item, key);
      this.#itemsByKey.set(key, item);

      const version1Key = `retitle-worklist ${JSON.stringify(source)} ${id} ${title}`;
      if (!this.#itemsByVersion1Key.get(version1Key)?.push(item)) this.#itemsByVersion1Key.set(version1Key, [item]);
    }
  }

  read(): Map<WorklistItem, Entry> {
    const entries = new Map<WorklistItem, Entry>();
    for (const [key, text] of Object.entries<string>(localStorage)) {
      const [item, sharers] = [this.#itemsByKey.get(key), this.#itemsByVersion1Key.get(key)];
      const entry = item ? parseEntry(text, storageVersion) : sharers && parseEntry(text, 1);
      if (!entry) continue;
      const owner = item ?? likeliestOwner(sharers!, entry);
      if (item || !entries.has(owner)) entries.set(owner, entry);
    }
    return entries;
  }

  /** An empty entry is written too, as it hides a choice of version 1 that was undone. */
  write(item: WorklistItem, entry: Entry): void {
    localStorage.setItem(this.#keys.get(item)!, JSON.stringify({ formatVersion: storageVersion, ...entry }));
  }
}

/** A damaged record, or one of a later release, costs only its own choice. */
function parseEntry(text: string, version: number): Entry | undefined {
  try {
    const { formatVersion = 1, choice, edited, wording = edited } = JSON.parse(text);
    const hasWording = typeof wording === "string";
    const isWhole = choice === "accepted" ? hasWording : choice === "rejected" || choice === undefined;
    return formatVersion === version && isWhole ? { choice, wording: hasWording ? wording : undefined } : undefined;
  } catch {
    return undefined;
  }
}

/** Version 1 kept one choice for all questions with the same id and title, though it was made on one of them. */
function likeliestOwner(sharers: readonly WorklistItem[], { wording }: Entry): WorklistItem {
  return sharers.find(({ suggestions }) => suggestions.some(({ title }) => title === wording)) ?? sharers[0]!;
}
