import type { Evaluation, SystemReport } from "../research/evaluate/evaluate.js";
import { damageKinds } from "../research/evaluate/metrics/damage.js";
import { paperMetrics } from "../research/evaluate/metrics/paper-metrics.js";
import type { Scores } from "../research/evaluate/score-sheet.js";
import { fixed, pValue, range, type Table } from "./table.js";

const metrics = paperMetrics(false);
const labels = metrics.map(({ label }) => label);

export type Column = { key: keyof Scores; label: string };

export function figures(scores: Scores, columns: readonly Column[]): string[] {
  return columns.map(({ key }) => fixed(scores[key]));
}

/** It has no rows when there is one group, as those would repeat the totals. */
export function groupTable(systems: SystemReport[], caption: string, groupLabel: string, columns: Column[]): Table {
  const { groups } = systems[0]!;
  return {
    caption,
    header: [groupLabel, "System", "Pairs", ...columns.map(({ label }) => label)],
    rows: (groups.length > 1 ? groups : []).flatMap(({ name, pairs }, index) =>
      systems.map((system) => [name, system.name, String(pairs), ...figures(system.groups[index]!, columns)]),
    ),
    nameColumns: 2,
  };
}

export function evaluationTables({ systems, comparisons, questions }: Evaluation): Table[] {
  const { pairs, byEditKind } = systems[0]!;
  const bySystem = (caption: string, header: string[], cells: (system: SystemReport) => string[]): Table => ({
    caption,
    header: ["System", ...header],
    rows: systems.map((system) => [system.name, ...cells(system)]),
    nameColumns: 1,
  });
  return [
    bySystem(`All ${pairs} pairs, of ${questions} questions`, [...labels, "EM@1, 95% interval"], (system) => [
      ...figures(system, metrics),
      range(system.intervals.em1!),
    ]),
    groupTable(systems, "By group", "Group", metrics),
    bySystem(
      "Lists and verdicts",
      [
        "First unchanged",
        "Distinct in 5",
        "Loose EM@1",
        "Loose EM@5",
        "Verdict AUC",
        "Originals flagged",
        "Finals kept",
        "Originals in top tenth",
      ],
      ({ unchangedFirst, distinctPerList, looseEm1, looseEm5, verdict }) => [
        ...[unchangedFirst, distinctPerList, looseEm1, looseEm5].map((value) => fixed(value)),
        fixed(verdict?.auc, 3),
        fixed(verdict?.originalsFlagged),
        fixed(verdict?.finalsKept),
        fixed(verdict?.originalsInTopTenth),
      ],
    ),
    bySystem(
      "Damage, in percent of first suggestions",
      ["Identifiers", "Numbers", "Negations", "Characters", "Any", "Any in 5"],
      ({ damage }) => [...damageKinds, "any" as const, "anyInFive" as const].map((kind) => fixed(damage[kind])),
    ),
    {
      caption: "EM@1 by the kind of the editor's change",
      header: ["Kind", "Pairs", ...systems.map(({ name }) => name)],
      rows: byEditKind.map((kind, index) => [
        kind.name,
        String(kind.pairs),
        ...systems.map((system) => fixed(system.byEditKind[index]!.em1)),
      ]),
      nameColumns: 1,
    },
    ...comparisons.map(({ system, against, metrics: compared }) => ({
      caption: `${system} against ${against}`,
      header: ["Metric", "Difference", "95% interval", "Wilcoxon p", "Cliff's delta"],
      rows: metrics.map(({ key, label }) => {
        const { difference, interval, wilcoxonP, cliffsDelta } = compared[key]!;
        return [label, fixed(difference), range(interval), pValue(wilcoxonP), fixed(cliffsDelta, 3)];
      }),
      nameColumns: 1,
    })),
    { ...bySystem("Systems", ["Settings"], ({ settings }) => [settings]), nameColumns: 2 },
  ];
}
