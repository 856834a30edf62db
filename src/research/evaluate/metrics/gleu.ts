import { sum } from "../statistics/summary.js";
import { type Metric, meanInPercent } from "./metric.js";
import { clippedMatches, type Ngrams } from "./ngrams.js";

/** The mean of Google's sentence GLEU, as in NLTK: the lesser of precision and recall over 1- to 4-grams. */
export const gleu: Metric = {
  key: "gleu",
  label: "GLEU",
  statistics:
    (ngrams) =>
    ({ first, target }) => {
      const [written, wanted] = [ngrams.of(first), ngrams.of(target)];
      const total = (orders: Ngrams): number => sum(orders.map(({ length }) => length));
      return [sum(clippedMatches(written, wanted)) / Math.max(1, total(written), total(wanted))];
    },
  aggregate: meanInPercent,
};
