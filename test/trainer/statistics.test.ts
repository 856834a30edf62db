import { expect, it } from "vitest";
import { Random } from "../../src/core/random.js";
import { intervalOf } from "../../src/research/evaluate/statistics/bootstrap.js";
import { cliffsDelta } from "../../src/research/evaluate/statistics/cliffs-delta.js";
import { fisherExact } from "../../src/research/evaluate/statistics/fisher.js";
import { fleissKappa } from "../../src/research/evaluate/statistics/fleiss.js";
import { deviation } from "../../src/research/evaluate/statistics/summary.js";
import { wilcoxon } from "../../src/research/evaluate/statistics/wilcoxon.js";
import { runPython } from "../support/command.js";

const random = new Random(7);
const times = (count, make) => Array.from({ length: count }, make);
const sizes = [2, 3, 5, 8, 13, 14, 25, 50, 51, 400, 15_000];
const samples = sizes
  .flatMap((size) => [
    times(size, () => random.next() - 0.45),
    [1, ...times(size - 1, () => random.below(6) - 2)],
    [1, ...times(size - 1, () => (random.chance(0.5) ? 1 : -1))],
    [0, ...times(size - 1, () => random.next() - 0.3)],
  ])
  .filter((values) => values.length > 2 || !values.includes(0));
const ratingTable = (raters) =>
  times(12, () => {
    const counts = [0, 0, 0, 0, 0];
    for (let rater = 0; rater < raters; rater++) counts[random.below(1 + random.below(5))] += 1;
    return counts;
  });

const cases = {
  wilcoxon: samples,
  cliff: samples.slice(1).map((values, index) => [values, samples[index]]),
  fisher: [
    [0, 0, 3, 4],
    [5, 0, 0, 5],
    [3, 3, 3, 3],
    ...[4, 20, 500].flatMap((limit) => times(30, () => times(4, () => random.below(limit)))),
  ],
  fleiss: [2, 2, 3, 6].map(ratingTable),
  summary: samples,
};
const expected = await runPython(["test/trainer/reference_statistics.py"], cases);

it.each([
  ["wilcoxon", (differences) => Object.values(wilcoxon(differences))],
  ["cliff", ([a, b]) => cliffsDelta(a, b)],
  ["fisher", (table) => fisherExact(...table)],
  ["fleiss", fleissKappa],
  ["summary", (values) => [deviation(values), ...intervalOf(values)]],
])("%s agrees with the reference, with ties, zeros and small samples", (name, compute) => {
  const ours = cases[name].flatMap((input) => compute(input));
  expect(ours).toHaveLength(expected[name].flat().length);
  for (const [index, value] of expected[name].flat().entries()) {
    // Relative, so that a p-value of 1e-200 has to be right as well.
    const floor = name === "wilcoxon" || name === "fisher" ? 1e-300 : 1e-12;
    expect(Math.abs(ours[index] - value), `value ${index}`).toBeLessThanOrEqual(1e-8 * Math.abs(value) + floor);
  }
});
