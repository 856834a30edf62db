import metadata from "../../../package.json" with { type: "json" };
import { mainKind } from "../../core/explain/edits.js";
import type { Pair } from "../../node/posts/questions.js";
import { groupByQuestion } from "../dataset/by-question.js";
import { type Behaviour, behaviourOf } from "./metrics/behaviour.js";
import type { Metric } from "./metrics/metric.js";
import { NgramIndex } from "./metrics/ngrams.js";
import { paperMetrics } from "./metrics/paper-metrics.js";
import { type Group, groupsBy } from "./pair-sets.js";
import { ScoreSheet, type Scores } from "./score-sheet.js";
import { type Interval, intervalOf } from "./statistics/bootstrap.js";
import { cliffsDelta } from "./statistics/cliffs-delta.js";
import { pairedWilcoxon } from "./statistics/wilcoxon.js";
import type { SystemOutput } from "./systems/system.js";

export interface EvaluationSettings {
  asPublished: boolean;
  /** The titles were written from the body, with the pairs' own blanked. */
  fromBody?: boolean | undefined;
  resamples: number;
  seed: number;
}

export type GroupScores = { name: string; pairs: number } & Scores;

export type SystemReport = GroupScores &
  Behaviour & {
    settings: string;
    intervals: Record<string, Interval>;
    groups: GroupScores[];
    byEditKind: GroupScores[];
  };

export interface Comparison {
  system: string;
  against: string;
  metrics: Record<string, { difference: number; interval: Interval; wilcoxonP: number; cliffsDelta: number }>;
}

export interface Evaluation {
  signature: string;
  questions: number;
  systems: SystemReport[];
  /** The first system that is not the copy, against each of the others. */
  comparisons: Comparison[];
}

export function evaluate(
  pairs: readonly Pair[],
  groups: readonly Group[],
  outputs: readonly SystemOutput[],
  settings: EvaluationSettings,
): Evaluation {
  const { asPublished, fromBody, resamples, seed } = settings;
  const metrics = paperMetrics(asPublished, fromBody);
  const questions = groupByQuestion(pairs);
  const kinds = groupsBy(pairs.map(({ title, edited }) => mainKind(title.trim(), edited.trim()))).sort(
    (a, b) => b.members.length - a.members.length,
  );
  const ngrams = new NgramIndex();
  const sheets = ScoreSheet.forSystems(metrics, ngrams, pairs, outputs);
  const resampled = sheets.map((sheet) => sheet.resampled(questions, resamples, seed));
  // A group is scored as if it were given alone, as the paper scores each language. Only CIDEr can tell.
  const groupScores = groups.map(({ name, members }) => {
    const select = <Item>(items: readonly Item[]): Item[] => members.map((index) => items[index]!);
    const alone = ScoreSheet.forSystems(
      metrics.filter(({ key }) => key === "cider"),
      ngrams,
      select(pairs),
      outputs.map(({ predictions }) => ({ predictions: select(predictions) })),
    );
    return sheets.map((sheet, index) => ({
      name,
      pairs: members.length,
      ...sheet.scores(members),
      ...alone[index]!.scores(),
    }));
  });

  const systems = outputs.map(
    (output, index): SystemReport => ({
      name: output.name,
      pairs: pairs.length,
      ...sheets[index]!.scores(),
      ...behaviourOf(pairs, output.predictions),
      settings: output.settings,
      intervals: byMetric(metrics, (key) => intervalOf(resampled[index]!.map((scores) => scores[key]))),
      groups: groupScores.map((scores) => scores[index]!),
      byEditKind: kinds.map(({ name, members }) => ({
        name,
        pairs: members.length,
        ...sheets[index]!.scores(members),
      })),
    }),
  );

  const compare = (first: number, second: number): Comparison => ({
    system: outputs[first]!.name,
    against: outputs[second]!.name,
    metrics: byMetric(metrics, (key) => {
      const [ours, theirs] = [sheets[first]!.perPair(key), sheets[second]!.perPair(key)];
      return {
        difference: systems[first]![key] - systems[second]![key],
        interval: intervalOf(resampled[first]!.map((scores, draw) => scores[key] - resampled[second]![draw]![key])),
        wilcoxonP: pairedWilcoxon(ours, theirs),
        cliffsDelta: cliffsDelta(ours, theirs),
      };
    }),
  });
  const lead = outputs.findIndex(({ name }) => name !== "copy");

  return {
    signature: [
      `retitle:${metadata.version}|tok:whitespace|case:kept|bleu:corpus,unsmoothed|rouge:${fromBody ? "beta1,lower-case-words" : "beta1.2"}|cider:D,sigma6|gleu:google`,
      asPublished ? "overlap:csv-lines|mrr:substring@5" : "overlap:titles|mrr:exact@5",
      `bootstrap:${resamples},by-question,seed${seed}`,
      ...new Set(outputs.flatMap(({ settingsFile }) => (settingsFile ? `settings:${settingsFile}` : []))),
    ].join("|"),
    questions: questions.length,
    systems,
    comparisons:
      lead < 0 ? [] : [...outputs.keys()].filter((other) => other !== lead).map((other) => compare(lead, other)),
  };
}

function byMetric<Value>(metrics: readonly Metric[], valueFor: (key: Metric["key"]) => Value): Record<string, Value> {
  return Object.fromEntries(metrics.map(({ key }) => [key, valueFor(key)]));
}
