import type { Metric } from "./metric.js";
import { forEachNgram, maxOrder } from "./ngrams.js";

const sigma = 6;

/** CIDEr-D of the COCO caption tools, from 0 to 10. */
export const cider: Metric = {
  key: "cider",
  label: "CIDEr",
  statistics(ngrams, targets) {
    const lists = targets.flatMap((target) => ngrams.of(target));
    const targetsWith = new Int32Array(ngrams.size);
    for (const ids of lists) forEachNgram(ids, [], (_, __, id) => targetsWith[id]!++);

    function clippedCosine(written: number[], wanted: number[]): number {
      const sums = { product: 0, written: 0, wanted: 0 };
      forEachNgram(written, wanted, (inTitle, inTarget, id) => {
        const weight = Math.log(targets.length / (targetsWith[id] || 1)) ** 2;
        sums.product += Math.min(inTitle, inTarget) * inTarget * weight;
        sums.written += inTitle * inTitle * weight;
        sums.wanted += inTarget * inTarget * weight;
      });
      return sums.product === 0 ? 0 : sums.product / Math.sqrt(sums.written * sums.wanted);
    }

    return ({ first, target }) => {
      const [written, wanted] = [ngrams.of(first), ngrams.of(target)];
      const similarity = written.reduce((sum, ids, order) => sum + clippedCosine(ids, wanted[order]!), 0);
      const lengthGap = written[0]!.length - wanted[0]!.length;
      return [(10 * similarity * Math.exp(-(lengthGap ** 2) / (2 * sigma ** 2))) / maxOrder];
    };
  },
  aggregate: (sums, pairs) => sums[0]! / pairs,
};
