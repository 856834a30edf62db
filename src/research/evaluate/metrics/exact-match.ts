import { type Metric, meanInPercent } from "./metric.js";

/** The target is taken as it stands, as in the paper, where 0.4% of targets have a stray space at one end. */
export function exactMatch(within: 1 | 5 | 10): Metric {
  return {
    key: `em${within}`,
    label: `EM@${within}`,
    statistics:
      () =>
      ({ titles, target }) => [Number(titles.slice(0, within).includes(target))],
    aggregate: meanInPercent,
  };
}
