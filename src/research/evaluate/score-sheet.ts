import type { Pair } from "../../node/posts/questions.js";
import type { Metric } from "./metrics/metric.js";
import type { NgramIndex } from "./metrics/ngrams.js";
import { resampledSums } from "./statistics/bootstrap.js";
import { type SystemOutput, titlesOf } from "./systems/system.js";

export type Scores = Record<Metric["key"], number>;

/** One system's statistics: a row for each pair, and a run of columns for each metric. */
export class ScoreSheet {
  readonly #rows: number[][] = [];
  readonly #firstColumns: number[] = [0];

  private constructor(readonly metrics: readonly Metric[]) {}

  static forSystems(
    metrics: readonly Metric[],
    ngrams: NgramIndex,
    pairs: readonly Pair[],
    outputs: readonly Pick<SystemOutput, "predictions">[],
  ): ScoreSheet[] {
    const targets = pairs.map(({ edited }) => edited);
    const measures = metrics.map((metric) => metric.statistics(ngrams, targets));
    const sheets = outputs.map(() => new ScoreSheet(metrics));
    for (const [index, pair] of pairs.entries()) {
      for (const [system, sheet] of sheets.entries()) {
        const prediction = outputs[system]!.predictions[index]!;
        const item = { titles: prediction.titles, first: titlesOf(pair, prediction)[0]!, target: pair.edited };
        const row: number[] = [];
        for (const [metric, measure] of measures.entries())
          sheet.#firstColumns[metric + 1] = row.push(...measure(item));
        sheet.#rows.push(row);
      }
    }
    return sheets;
  }

  scores(members: readonly number[] = [...this.#rows.keys()]): Scores {
    const sums = new Float64Array(this.#firstColumns.at(-1)!);
    for (const member of members) {
      for (let column = 0; column < sums.length; column++) sums[column]! += this.#rows[member]![column]!;
    }
    return this.#aggregate(sums, members.length);
  }

  resampled(questions: readonly number[][], resamples: number, seed: number): Scores[] {
    return resampledSums(this.#rows, questions, resamples, seed).map(({ sums, rows }) => this.#aggregate(sums, rows));
  }

  /** The metric of each pair taken alone. */
  perPair(key: Metric["key"]): number[] {
    const index = this.metrics.findIndex((metric) => metric.key === key);
    return this.#rows.map((row) =>
      this.metrics[index]!.aggregate(row.slice(this.#firstColumns[index], this.#firstColumns[index + 1]), 1),
    );
  }

  #aggregate(sums: Float64Array, pairs: number): Scores {
    const entries = this.metrics.map(({ key, aggregate }, index) => [
      key,
      aggregate(sums.subarray(this.#firstColumns[index]), pairs),
    ]);
    return Object.fromEntries(entries);
  }
}
