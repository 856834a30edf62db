export const maxOrder = 4;

/** A text's 1-grams, 2-grams and so on, each as a sorted list of ids with repeats. */
export type Ngrams = number[][];

/** Numbers every n-gram once, so that metrics compare sorted numbers and never hash a string twice. */
export class NgramIndex {
  readonly #words = new Map<string, number>();
  /** For each word, the id of the n-gram that it makes with each shorter one before it. */
  readonly #endingIn = new Map<number, Map<number, number>>();
  readonly #texts = new Map<string, Ngrams>();
  size = 0;

  /** Tokens are split at whitespace and keep their case. */
  of(text: string): Ngrams {
    const known = this.#texts.get(text);
    if (known) return known;
    const words = (text.match(/\S+/g) ?? []).map((word) => this.#idIn(this.#words, word));
    const orders = [words];
    for (let order = 1; order < maxOrder; order++) {
      orders.push(
        words.slice(order).map((word, start) => {
          if (!this.#endingIn.has(word)) this.#endingIn.set(word, new Map());
          return this.#idIn(this.#endingIn.get(word)!, orders[order - 1]![start]!);
        }),
      );
    }
    for (const ids of orders) ids.sort((a, b) => a - b);
    this.#texts.set(text, orders);
    return orders;
  }

  #idIn<Key>(ids: Map<Key, number>, key: Key): number {
    const known = ids.get(key);
    if (known !== undefined) return known;
    ids.set(key, this.size);
    return this.size++;
  }
}

/** Calls back for each n-gram of either sorted list, with its count in both. */
export function forEachNgram(a: number[], b: number[], visit: (inA: number, inB: number, id: number) => void): void {
  for (let i = 0, j = 0; i < a.length || j < b.length; ) {
    const id = i === a.length || (j < b.length && b[j]! < a[i]!) ? b[j]! : a[i]!;
    const firstInA = i;
    const firstInB = j;
    while (i < a.length && a[i] === id) i += 1;
    while (j < b.length && b[j] === id) j += 1;
    visit(i - firstInA, j - firstInB, id);
  }
}

/** For each order, the n-grams that both texts have, each counted as often as the rarer side has it. */
export function clippedMatches(written: Ngrams, wanted: Ngrams): number[] {
  return written.map((ids, order) => {
    let matches = 0;
    forEachNgram(ids, wanted[order]!, (inTitle, inTarget) => {
      matches += Math.min(inTitle, inTarget);
    });
    return matches;
  });
}
