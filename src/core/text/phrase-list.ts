export interface FoundPhrase {
  start: number;
  end: number;
  /** As the title has it. */
  text: string;
  value: string;
}

const startsOfWords = /(?<![\p{L}\p{M}\p{N}_])\S/gu;
const endsOfWords = /\S(?![\p{L}\p{M}\p{N}_]|(?<=\w)(?:#|\+\+))/gu;

/** Finds whole phrases in any letter case, in a time that does not grow with the list. */
export class PhraseList {
  readonly #values: Map<string, string>;
  readonly #longest: number;

  constructor(entries: readonly (readonly [phrase: string, value: string])[]) {
    this.#values = new Map(entries.map(([phrase, value]) => [phrase.toLowerCase(), value]));
    this.#longest = entries.reduce((longest, [phrase]) => Math.max(longest, phrase.length), 0);
  }

  /** From left to right, the longest phrase at each place. */
  find(title: string): FoundPhrase[] {
    if (this.#longest === 0) return [];
    const ends = [...title.matchAll(endsOfWords)].map(({ index, 0: last }) => index + last.length).reverse();
    const found: FoundPhrase[] = [];
    for (const { index: start } of title.matchAll(startsOfWords)) {
      if (start < (found.at(-1)?.end ?? 0)) continue;
      const valueUpTo = (end: number): string | undefined => this.#values.get(title.slice(start, end).toLowerCase());
      const end = ends.find((at) => at > start && at - start <= this.#longest && valueUpTo(at) !== undefined);
      if (end !== undefined) found.push({ start, end, text: title.slice(start, end), value: valueUpTo(end)! });
    }
    return found;
  }
}
