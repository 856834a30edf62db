import type { Metric } from "./metric.js";
import { clippedMatches, maxOrder } from "./ngrams.js";

/** Corpus-level BLEU-4 without smoothing. */
export const bleu4: Metric = {
  key: "bleu4",
  label: "BLEU-4",
  statistics:
    (ngrams) =>
    ({ first, target }) => {
      const [written, wanted] = [ngrams.of(first), ngrams.of(target)];
      return [...clippedMatches(written, wanted), ...written.map(({ length }) => length), wanted[0]!.length];
    },
  aggregate(sums) {
    let logPrecision = 0;
    for (let order = 0; order < maxOrder; order++) {
      if (sums[order] === 0) return 0;
      logPrecision += Math.log(sums[order]! / sums[maxOrder + order]!) / maxOrder;
    }
    const logBrevity = Math.min(0, 1 - sums[2 * maxOrder]! / sums[maxOrder]!);
    return 100 * Math.exp(logPrecision + logBrevity);
  },
};
