import type { Pair } from "../../node/posts/questions.js";
import { type Evaluation, evaluate } from "../evaluate/evaluate.js";
import { paperMetrics } from "../evaluate/metrics/paper-metrics.js";
import { groupsOf } from "../evaluate/pair-sets.js";
import type { Scores } from "../evaluate/score-sheet.js";
import { cliffsDelta } from "../evaluate/statistics/cliffs-delta.js";
import { deviation, mean, sum } from "../evaluate/statistics/summary.js";
import { pairedWilcoxon } from "../evaluate/statistics/wilcoxon.js";
import { copySystem } from "../evaluate/systems/copy.js";
import type { SystemOutput } from "../evaluate/systems/system.js";
import { type Answers, readAnswers } from "./answers.js";
import type { Comparison } from "./plan.js";
import type { Run } from "./runs.js";

/** A comparison with its work laid out: in each round, the test pairs and each system's runs. */
export interface Schedule extends Comparison {
  name: string;
  rounds: { test: Pair[]; runs: Run[][] }[];
}

/** The means for one round. */
export interface Cost {
  system: string;
  backbone: string | null;
  networks: number;
  trainPairs: number;
  trainingMinutes: number;
  examples: number;
  millisecondsPerQuestion: number;
}

type ByMetric<Value> = Record<keyof Scores, Value>;

export interface SplitSummary {
  system: string;
  metrics: ByMetric<{
    mean: number;
    deviation: number | null;
    /** The first system less this one, over the splits. */
    difference: number;
    wilcoxonP: number;
    cliffsDelta: number;
  }>;
}

export interface ComparisonResult extends Pick<Schedule, "name" | "paper"> {
  caption: string;
  rounds: Evaluation[];
  overSplits?: SplitSummary[] | undefined;
  costs: Cost[];
}

interface AnsweredRun extends Run {
  stored: Answers;
}

export async function resultOf(schedule: Schedule, seed: number): Promise<ComparisonResult> {
  const { name, caption = name, paper, systems, splits } = schedule;
  const rounds: Evaluation[] = [];
  const answered = systems.map((): AnsweredRun[] => []);
  for (const { test, runs } of schedule.rounds) {
    const outputs: SystemOutput[] = [];
    for (const [index, system] of systems.entries()) {
      const own = await Promise.all(runs[index]!.map(async (run) => ({ ...run, stored: await readAnswers(run) })));
      answered[index]!.push(...own);
      outputs.push(outputOf(system, own, test));
    }
    const copy = { name: "copy", settings: copySystem.settings, predictions: copySystem.predict(test) };
    const languages = groupsOf([{ path: name, name, pairs: test }], "language");
    rounds.push(evaluate(test, languages, [...outputs, copy], { asPublished: false, resamples: 1000, seed }));
  }
  const costs = systems.map((system, index) => costOf(system, answered[index]!, rounds.length));
  return { name, caption, paper, rounds, overSplits: splits ? overSplits(rounds) : undefined, costs };
}

function outputOf(name: string, runs: readonly AnsweredRun[], test: readonly Pair[]): SystemOutput {
  const titles = new Map(
    runs.flatMap((run) => run.test.map((pair, at) => [pair, run.stored.answers[at]!.suggestions])),
  );
  const settings = runs.map(({ stored }) => stored.settings).join("; ");
  return { name, settings, predictions: test.map((pair) => ({ titles: titles.get(pair)! })) };
}

function costOf(system: string, runs: readonly AnsweredRun[], rounds: number): Cost {
  const perRound = (count: (run: AnsweredRun) => number | undefined): number =>
    sum(runs.map((run) => count(run) ?? 0)) / rounds;
  return {
    system,
    backbone: runs[0]!.training?.recipe.backbone ?? null,
    networks: perRound(({ training }) => training && 1),
    trainPairs: perRound(({ training }) => training?.train.length),
    trainingMinutes: perRound(({ stored }) => stored.training?.minutes),
    examples: perRound(({ stored }) => stored.training?.examples),
    millisecondsPerQuestion: (1000 * perRound(({ stored }) => stored.seconds)) / perRound(({ test }) => test.length),
  };
}

function overSplits(rounds: readonly Evaluation[]): SplitSummary[] {
  return rounds[0]!.systems.map(({ name }, index) => {
    const entries = paperMetrics(false).map(({ key }) => {
      const [first, own] = [0, index].map((at) => rounds.map(({ systems }) => systems[at]![key])) as [
        number[],
        number[],
      ];
      const summary = {
        mean: mean(own),
        deviation: deviation(own),
        difference: mean(first) - mean(own),
        wilcoxonP: pairedWilcoxon(first, own),
        cliffsDelta: cliffsDelta(first, own),
      };
      return [key, summary];
    });
    return { system: name, metrics: Object.fromEntries(entries) };
  });
}
