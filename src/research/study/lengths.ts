export interface LengthSummary {
  mean: number;
  mode: number;
  median: number;
  /** The percent that are shorter than the limit. */
  underLimit: number;
  /** Tukey's box: the quartiles, the last lengths within 1.5 boxes of them, and the lengths beyond. */
  box: { low: number; q1: number; q3: number; high: number; outliers: number[] };
}

/** Lengths in words, kept as counts so that millions take no more room than a few. */
export class Lengths {
  readonly #counts = new Map<number, number>();
  #total = 0;

  add(length: number): void {
    this.#counts.set(length, (this.#counts.get(length) ?? 0) + 1);
    this.#total += 1;
  }

  summary(limit: number): LengthSummary | null {
    if (this.#total === 0) return null;
    const counts = [...this.#counts].sort(([a], [b]) => a - b);
    const average = (value: (length: number) => number): number =>
      counts.reduce((sum, [length, count]) => sum + value(length) * count, 0) / this.#total;
    const atRank = (rank: number): number => {
      let seen = 0;
      for (const [length, count] of counts) {
        seen += count;
        if (seen > rank) return length;
      }
      return counts.at(-1)![0];
    };
    const [q1 = 0, median = 0, q3 = 0] = [0.25, 0.5, 0.75].map((share) => {
      const position = share * (this.#total - 1);
      const below = atRank(Math.floor(position));
      return below + (atRank(Math.ceil(position)) - below) * (position % 1);
    });
    const isOutlier = (length: number): boolean => length < q1 - 1.5 * (q3 - q1) || length > q3 + 1.5 * (q3 - q1);
    const lengths = counts.map(([length]) => length);
    const inside = lengths.filter((length) => !isOutlier(length));
    return {
      mean: average((length) => length),
      mode: counts.reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0],
      median,
      underLimit: 100 * average((length) => Number(length < limit)),
      box: { low: inside[0] ?? q1, q1, q3, high: inside.at(-1) ?? q3, outliers: lengths.filter(isOutlier) },
    };
  }
}
