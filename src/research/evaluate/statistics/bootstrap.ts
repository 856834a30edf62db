import { Random } from "../../../core/random.js";
import { quantile } from "./summary.js";

export type Interval = [low: number, high: number];

/**
 * Column sums over resamples of whole groups of rows. The pairs of one question are alike, so drawing them one by
 * one would give intervals that are too narrow. One seed gives one series of draws, which pairs two systems.
 */
export function resampledSums(
  rows: readonly number[][],
  groups: readonly number[][],
  resamples: number,
  seed: number,
): { sums: Float64Array; rows: number }[] {
  const width = rows[0]!.length;
  const groupSums = new Float64Array(groups.length * width);
  for (const [group, members] of groups.entries()) {
    for (const member of members) {
      for (let column = 0; column < width; column++) groupSums[group * width + column]! += rows[member]![column]!;
    }
  }
  const sizes = Int32Array.from(groups, (members) => members.length);
  const draws = new Int32Array(sizes.length);
  const random = new Random(seed);
  return Array.from({ length: resamples }, () => {
    // Counting the draws first lets the sums run through memory in order, and pass over the groups never drawn.
    draws.fill(0);
    for (let draw = 0; draw < sizes.length; draw++) draws[random.below(sizes.length)]! += 1;
    const sums = new Float64Array(width);
    let count = 0;
    for (let group = 0; group < sizes.length; group++) {
      const times = draws[group]!;
      if (times === 0) continue;
      count += times * sizes[group]!;
      for (let column = 0; column < width; column++) sums[column]! += times * groupSums[group * width + column]!;
    }
    return { sums, rows: count };
  });
}

/** The 95% percentile interval. */
export function intervalOf(estimates: readonly number[]): Interval {
  return [quantile(estimates, 0.025), quantile(estimates, 0.975)];
}
