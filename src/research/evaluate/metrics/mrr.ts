import { type Metric, meanInPercent } from "./metric.js";

/** Mean reciprocal rank over the first five. */
export function mrr(matches = (title: string, target: string): boolean => title === target): Metric {
  return {
    key: "mrr",
    label: "MRR",
    statistics:
      () =>
      ({ titles, target }) => {
        const index = titles.slice(0, 5).findIndex((title) => matches(title, target));
        return [index < 0 ? 0 : 1 / (index + 1)];
      },
    aggregate: meanInPercent,
  };
}
