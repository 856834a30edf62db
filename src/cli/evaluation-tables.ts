import type { Evaluation, GroupScores, SystemReport } from "../evaluate/evaluate.js";
import { damageKinds } from "../evaluate/metrics/damage.js";
import { paperMetrics } from "../evaluate/metrics/paper-metrics.js";
import { fixed, pValue, range, type Table } from "./table.js";

const metrics = paperMetrics(false);
const labels = metrics.map(({ label }) => label);
const figures = (scores: GroupScores): string[] => metrics.map(({ key }) => fixed(scores[key]));

export function evaluationTables({ systems, comparisons, questions }: Evaluation): Table[] {
  const { pairs, groups, byEditKind } = systems[0]!;
  const bySystem = (caption: string, header: string[], cells: (system: SystemReport) => string[]): Table => ({
    caption,
    header: ["System", ...header],
    rows: systems.map((system) => [system.name, ...cells(system)]),
    nameColumns: 1,
  });
  return [
    bySystem(`All ${pairs} pairs, of ${questions} questions`, [...labels, "EM@1, 95% interval"], (system) => [
      ...figures(system),
      range(system.intervals.em1!),
    ]),
    {
      caption: "By group",
      header: ["Group", "System", "Pairs", ...labels],
      rows: (groups.length > 1 ? groups : []).flatMap((group, index) =>
        systems.map((system) => [group.name, system.name, String(group.pairs), ...figures(system.groups[index]!)]),
      ),
      nameColumns: 2,
    },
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
      ],
      ({ unchangedFirst, distinctPerList, looseEm1, looseEm5, verdict }) => [
        ...[unchangedFirst, distinctPerList, looseEm1, looseEm5].map((value) => fixed(value)),
        fixed(verdict?.auc, 3),
        fixed(verdict?.originalsFlagged),
        fixed(verdict?.finalsKept),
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
