import { bleu4 } from "./bleu.js";
import { cider } from "./cider.js";
import { exactMatch } from "./exact-match.js";
import { gleu } from "./gleu.js";
import type { Metric } from "./metric.js";
import { mrr } from "./mrr.js";
import { rougeL, rougeLOfWords } from "./rouge.js";

/**
 * The paper's eight metrics. `asPublished` adds the two quirks of its figures: overlap was measured on raw CSV
 * lines, and MRR counted a prediction that is any part of the target.
 */
export function paperMetrics(asPublished: boolean, fromBody = false): Metric[] {
  const overlapMetrics = [bleu4, fromBody ? rougeLOfWords : rougeL, cider, gleu];
  return [
    ...([1, 5, 10] as const).map(exactMatch),
    asPublished ? mrr((title, target) => target.includes(title)) : mrr(),
    ...(asPublished ? overlapMetrics.map(onCsvLines) : overlapMetrics),
  ];
}

function onCsvLines(metric: Metric): Metric {
  const asLine = (title: string): string => (/[",]/.test(title) ? `"${title.replaceAll('"', '""')}"` : title);
  return {
    ...metric,
    statistics(ngrams, targets) {
      const measure = metric.statistics(ngrams, targets.map(asLine));
      return ({ titles, first, target }) => measure({ titles, first: asLine(first), target: asLine(target) });
    },
  };
}
