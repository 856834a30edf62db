import { mean, sum } from "./summary.js";

/**
 * Fleiss' kappa, from each item's count of raters in each category. Items may have different numbers of raters, and
 * those with fewer than two are left out. Null when there is no such item, or only one category was ever chosen.
 */
export function fleissKappa(table: readonly number[][]): number | null {
  const items = table.filter((counts) => sum(counts) >= 2);
  if (items.length === 0) return null;
  const observed = mean(items.map((counts) => sum(counts.map((n) => n * (n - 1))) / (sum(counts) * (sum(counts) - 1))));
  const shares = items[0]!.map((_, category) => mean(items.map((counts) => counts[category]! / sum(counts))));
  const expected = sum(shares.map((share) => share ** 2));
  return expected === 1 ? null : (observed - expected) / (1 - expected);
}
