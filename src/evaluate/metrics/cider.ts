import type { Metric } from "./metric.js";
import { type Counts, maxOrder, ngramsOf } from "./ngrams.js";

const sigma = 6;

interface Vector {
  weights: Counts;
  norm: number;
}

function clippedCosine(written: Vector, wanted: Vector): number {
  let product = 0;
  for (const [gram, weight] of wanted.weights) product += Math.min(weight, written.weights.get(gram) ?? 0) * weight;
  return product === 0 ? 0 : product / (written.norm * wanted.norm);
}

/** CIDEr-D of the COCO caption tools, from 0 to 10. */
export const cider: Metric = {
  key: "cider",
  label: "CIDEr",
  statistics(targets) {
    const targetsWith: Counts = new Map();
    for (const target of targets) {
      for (const counts of ngramsOf(target).counts) {
        for (const gram of counts.keys()) targetsWith.set(gram, (targetsWith.get(gram) ?? 0) + 1);
      }
    }
    const weighted = (text: string): Vector[] =>
      ngramsOf(text).counts.map((counts) => {
        const weights: Counts = new Map();
        let squares = 0;
        for (const [gram, count] of counts) {
          const weight = count * Math.log(targets.length / (targetsWith.get(gram) ?? 1));
          weights.set(gram, weight);
          squares += weight * weight;
        }
        return { weights, norm: Math.sqrt(squares) };
      });

    // Each system in turn is measured against the same target.
    let latest = { target: "", vectors: weighted("") };
    return ({ titles: [title = ""], target }) => {
      if (latest.target !== target) latest = { target, vectors: weighted(target) };
      const similarity = weighted(title).reduce(
        (sum, vector, order) => sum + clippedCosine(vector, latest.vectors[order]!),
        0,
      );
      const lengthGap = ngramsOf(title).length - ngramsOf(target).length;
      return [(10 * similarity * Math.exp(-(lengthGap ** 2) / (2 * sigma ** 2))) / maxOrder];
    };
  },
  aggregate: (sums, pairs) => sums[0]! / pairs,
};
