import { type Metric, meanInPercent } from "./metric.js";
import { overlap } from "./ngrams.js";

/** The mean of Google's sentence GLEU, as in NLTK: the lesser of precision and recall over 1- to 4-grams. */
export const gleu: Metric = {
  key: "gleu",
  label: "GLEU",
  statistics:
    () =>
    ({ titles, target }) => {
      const orders = overlap(titles[0]!, target);
      const total = (part: keyof (typeof orders)[number]): number =>
        orders.reduce((sum, order) => sum + order[part], 0);
      return [total("matches") / Math.max(1, total("inTitle"), total("inTarget"))];
    },
  aggregate: meanInPercent,
};
