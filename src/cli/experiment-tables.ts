import { paperMetrics } from "../research/evaluate/metrics/paper-metrics.js";
import type { Scores } from "../research/evaluate/score-sheet.js";
import type { Experiments } from "../research/experiment/experiment.js";
import type { ComparisonResult } from "../research/experiment/results.js";
import { type Column, figures, groupTable } from "./evaluation-tables.js";
import { fixed, pValue, range, type Table } from "./table.js";

const beamsNeeded: Partial<Scores> = { em5: 5, mrr: 5, em10: 10 };
const allColumns: Column[] = paperMetrics(false);
const headline = allColumns.filter(({ key }) => key === "em1" || key === "bleu4");

export function experimentTables({ beams, comparisons }: Pick<Experiments, "beams" | "comparisons">): Table[] {
  const columns = allColumns.filter(({ key }) => beams >= (beamsNeeded[key] ?? 1));
  return comparisons.flatMap((result) => [
    ...(result.overSplits ? splitTables(result, columns) : roundTables(result, columns)),
    costTable(result),
  ]);
}

/** Adds a column for each of these figures that the plan quotes from the paper. */
function besidePaper(table: Table, { paper }: ComparisonResult, labels: Record<string, string>): Table {
  const figureOf = (system: string, key: string): number | undefined =>
    (paper[system] as Record<string, number> | undefined)?.[key];
  const keys = Object.keys(labels).filter((key) => table.rows.some(([system]) => figureOf(system!, key) !== undefined));
  return {
    ...table,
    header: [...table.header, ...keys.map((key) => `Paper's ${labels[key]}`)],
    rows: table.rows.map((row) => [...row, ...keys.map((key) => fixed(figureOf(row[0]!, key)))]),
  };
}

function scoreTable(result: ComparisonResult, scope: string, columns: Column[], rows: string[][]): Table {
  const header = ["System", ...columns.map(({ label }) => label)];
  const table = { caption: `${result.caption}: ${scope}`, header, rows, nameColumns: 1 };
  return besidePaper(table, result, { em1: "EM@1", em5: "EM@5", bleu4: "BLEU-4" });
}

function roundTables(result: ComparisonResult, columns: Column[]): Table[] {
  const { systems, comparisons } = result.rounds[0]!;
  const { name: first, pairs } = systems[0]!;
  return [
    scoreTable(
      result,
      `${pairs} pairs`,
      columns,
      systems.map((system) => [system.name, ...figures(system, columns)]),
    ),
    {
      caption: `${result.caption}: ${first} less each other system`,
      header: ["System", "Metric", "Difference", "95% interval", "Wilcoxon p", "Cliff's delta"],
      rows: comparisons.flatMap(({ against, metrics }) =>
        headline.map(({ key, label }) => {
          const { difference, interval, wilcoxonP, cliffsDelta } = metrics[key]!;
          return [against, label, fixed(difference), range(interval), pValue(wilcoxonP), fixed(cliffsDelta, 3)];
        }),
      ),
      nameColumns: 2,
    },
    groupTable(systems, `${result.caption}: by language`, "Language", columns),
  ];
}

function splitTables(result: ComparisonResult, columns: Column[]): Table[] {
  const [first, ...others] = result.overSplits!;
  const means = [first!, ...others].map(({ system, metrics }) => [
    system,
    ...columns.map(({ key }) => `${fixed(metrics[key].mean)} ± ${fixed(metrics[key].deviation)}`),
  ]);
  return [
    scoreTable(result, `mean and deviation over ${result.rounds.length} splits`, columns, means),
    {
      caption: `${result.caption}: ${first!.system} less each other system, over the splits`,
      header: ["System", "Metric", "Difference", "Wilcoxon p", "Cliff's delta"],
      rows: others.flatMap(({ system, metrics }) =>
        headline.map(({ key, label }) => {
          const { difference, wilcoxonP, cliffsDelta } = metrics[key];
          return [system, label, fixed(difference), pValue(wilcoxonP), fixed(cliffsDelta, 3)];
        }),
      ),
      nameColumns: 2,
    },
  ];
}

function costTable(result: ComparisonResult): Table {
  const table = {
    caption: `${result.caption}: time`,
    header: ["System", "Backbone", "Networks", "Pairs", "Examples seen", "Training, min", "Per question, ms"],
    rows: result.costs.map((cost) => [
      cost.system,
      cost.backbone ?? "-",
      ...[cost.networks, cost.trainPairs, cost.examples].map((count) => fixed(count || null, 0)),
      fixed(cost.networks > 0 ? cost.trainingMinutes : null, 1),
      fixed(cost.millisecondsPerQuestion, 0),
    ]),
    nameColumns: 2,
  };
  return besidePaper(table, result, { hours: "training, h", milliseconds: "ms" });
}
