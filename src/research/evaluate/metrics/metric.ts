import type { NgramIndex } from "./ngrams.js";

/** One pair as a system answered it. */
export interface Scored {
  /** Best first. An empty list is a miss. */
  titles: string[];
  /** What the question would be called: the first suggestion, or with none its own title. Overlap is measured on this. */
  first: string;
  target: string;
}

/**
 * A metric is a few numbers for each pair, and a function of their sums. A group, a resample or one pair alone is
 * then only another sum.
 */
export interface Metric {
  key: "em1" | "em5" | "em10" | "mrr" | "bleu4" | "rougeL" | "cider" | "gleu";
  label: string;
  /** Takes all the targets first, since CIDEr weighs words by how many of them hold each. */
  statistics(ngrams: NgramIndex, targets: readonly string[]): (item: Scored) => number[];
  aggregate(sums: ArrayLike<number>, pairs: number): number;
}

export function meanInPercent(sums: ArrayLike<number>, pairs: number): number {
  return (100 * sums[0]!) / pairs;
}
