import type { Features } from "../../core/choose/linear.js";
import type { Probe } from "../../core/choose/probe.js";

export interface ProbeExample {
  embedding: Float32Array;
  /** What the verdict knows anyway. It is fitted alongside, so that the probe learns only what this leaves out. */
  known: Features;
  needsEdit: boolean;
}

const priorStrength = 50;
const steps = 300;
const firstStepSize = 0.02;

/** Logistic regression on standardised columns, held towards `prior` so that few examples do no harm. */
export function fitProbe(examples: readonly ProbeExample[], prior: Probe | undefined): Probe {
  const size = examples[0]!.embedding.length;
  const names = [...new Set(examples.flatMap(({ known }) => Object.keys(known)))];
  const columns = [
    ...Array.from({ length: size }, (_, at) => Float32Array.from(examples, ({ embedding }) => embedding[at]!)),
    ...names.map((name) => Float32Array.from(examples, ({ known }) => known[name] ?? 0)),
  ];
  const scales = columns.map(standardise);
  const start = scales.map(({ deviation }, at) => (prior?.weights[at] ?? 0) * deviation);
  const labels = examples.map(({ needsEdit }) => Number(needsEdit));
  const weights = descend(columns, labels, start)
    .slice(0, size)
    .map((weight, at) => Number((weight / scales[at]!.deviation).toPrecision(5)));
  const offset = -weights.reduce((sum, weight, at) => sum + weight * scales[at]!.mean, 0);
  return { offset: Number(offset.toFixed(4)), weights };
}

function standardise(column: Float32Array): { mean: number; deviation: number } {
  const mean = column.reduce((sum, value) => sum + value, 0) / column.length;
  const deviation = Math.sqrt(column.reduce((sum, value) => sum + (value - mean) ** 2, 0) / column.length) || 1;
  column.set(column.map((value) => (value - mean) / deviation));
  return { mean, deviation };
}

/** Adam, since steps in one weight at a time crawl when the columns are as correlated as these. */
function descend(columns: readonly Float32Array[], labels: readonly number[], start: readonly number[]): number[] {
  const weights = [...start];
  const [momentum, energy] = [weights.map(() => 0), weights.map(() => 0)];
  for (let step = 1; step <= steps; step++) {
    const scores = new Float64Array(labels.length);
    for (const [at, column] of columns.entries()) {
      const weight = weights[at]!;
      for (let row = 0; row < column.length; row++) scores[row]! += weight * column[row]!;
    }
    const errors = scores.map((score, row) => 1 / (1 + Math.exp(-score)) - labels[row]!);
    for (const [at, column] of columns.entries()) {
      let slope = priorStrength * (weights[at]! - start[at]!);
      for (let row = 0; row < column.length; row++) slope += errors[row]! * column[row]!;
      momentum[at] = 0.9 * momentum[at]! + 0.1 * slope;
      energy[at] = 0.99 * energy[at]! + 0.01 * slope ** 2;
      const spread = Math.sqrt(energy[at]! / (1 - 0.99 ** step)) + 1e-8;
      weights[at]! -= (firstStepSize * (1 - step / steps) * momentum[at]!) / spread;
    }
  }
  return weights;
}
