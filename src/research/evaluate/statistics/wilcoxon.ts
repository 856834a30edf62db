import { twoSidedNormal } from "./normal.js";
import { sum } from "./summary.js";

/**
 * The two-sided Wilcoxon signed-rank test, with SciPy's defaults: zero differences are dropped, and the p-value is
 * exact for up to 50 pairs without ties or zeros and for up to 13 with them. With no difference at all, p is 1.
 */
export function wilcoxon(differences: readonly number[]): { statistic: number; p: number } {
  const signed = differences.filter((value) => value !== 0).sort((a, b) => Math.abs(a) - Math.abs(b));
  const count = signed.length;
  if (count === 0) return { statistic: 0, p: 1 };

  const ranks: number[] = [];
  let tieTerm = 0;
  for (let start = 0, end = 0; start < count; start = end) {
    while (end < count && Math.abs(signed[end]!) === Math.abs(signed[start]!)) end += 1;
    while (ranks.length < end) ranks.push((start + 1 + end) / 2);
    tieTerm += (end - start) ** 3 - (end - start);
  }
  const total = (count * (count + 1)) / 2;
  const positive = sum(ranks.filter((_, index) => signed[index]! > 0));
  const statistic = Math.min(positive, total - positive);

  const isPlain = tieTerm === 0 && count === differences.length;
  if (differences.length <= (isPlain ? 50 : 13))
    return { statistic, p: Math.min(1, 2 * chanceOfAtMost(statistic, ranks)) };
  const variance = (count * (count + 1) * (2 * count + 1) - tieTerm / 2) / 24;
  return { statistic, p: twoSidedNormal((positive - total / 2) / Math.sqrt(variance)) };
}

/** The p-value for two systems' scores on the same items. */
export function pairedWilcoxon(ours: readonly number[], theirs: readonly number[]): number {
  // Rounded, or equal differences would be ranked apart by floating-point noise.
  return wilcoxon(ours.map((value, index) => Math.round((value - theirs[index]!) * 1e9))).p;
}

/** Over all ways to sign the ranks. They are doubled, so that tied ranks are whole numbers. */
function chanceOfAtMost(statistic: number, ranks: readonly number[]): number {
  const ways = new Float64Array(2 * statistic + 1);
  ways[0] = 1;
  for (const rank of ranks) {
    for (let total = ways.length - 1; total >= 2 * rank; total--) ways[total]! += ways[total - 2 * rank]!;
  }
  return sum(ways) / 2 ** ranks.length;
}
