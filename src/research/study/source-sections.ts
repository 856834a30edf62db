// The parts of the report that only some sources can tell. Each names the sources that it rests on.
import { shareBars } from "./charts.js";
import { type Content, count, figureTable, percent, tag } from "./markup.js";
import type { Source, Study } from "./study.js";

const parts = ["title", "body", "tags"] as const;
type PostPart = (typeof parts)[number];
const isDump = ({ questions }: Source): boolean => questions !== null;

export function scope({ bySource, pairs, dumps, tags }: Study): Content[] {
  const tagged = tags ? ` tagged ${tags.join(" or ")}` : "";
  const headline = dumps?.questions
    ? `${count(dumps.retitled)} of ${count(dumps.questions)} questions${tagged} (${percent((100 * dumps.retitled) / dumps.questions)}) were retitled on ${dumpNames(bySource)}.`
    : "";
  const hasSeveral = bySource.length > 1;
  const origin = hasSeveral
    ? `These ${bySource.length} sources give`
    : dumps
      ? "The retitled questions give"
      : `${bySource[0]!.name} gives`;
  const rows = bySource.map(({ name, pairs: own, questions, retitled }) => [
    name,
    count(own),
    questions === null ? "–" : count(questions),
    questions && retitled !== null ? `${count(retitled)} (${percent((100 * retitled) / questions)})` : "–",
  ]);
  return [
    headline && tag("p", tag("strong", headline), " No question is left out for its score."),
    tag(
      "p",
      `${origin} ${count(pairs)} ${pairs === 1 ? "pair" : "pairs"} of an earlier and a final title${tagged && `,${tagged}`}.`,
      bySource.every(isDump) ? "" : " Pair files do not tell what share of questions were retitled.",
    ),
    hasSeveral ? figureTable(["Source", "Pairs", "Questions", "Retitled"], rows) : "",
  ];
}

export function whoEdits(study: Study): Content[] {
  const { dumps, byOwner, pairs } = study;
  if (dumps && study.bySource.every(isDump)) return editsInDumps(study, dumps);
  // The paper counts title edits, and these are pairs, so its figure does not belong beside them.
  const finalTitles = shareBars({
    caption: `Who set the final title, in the ${count(byOwner.known)} of ${count(pairs)} pairs that say`,
    unit: "pairs",
    total: byOwner.known,
    paperTotal: null,
    rows: [
      { name: "The asker", count: byOwner.owner },
      { name: "Others", count: byOwner.known - byOwner.owner },
    ],
  });
  return [
    ...(dumps ? editsInDumps(study, dumps) : []),
    tag("p", "Pair files do not hold the edits of bodies and tags. A dump does."),
    byOwner.known > 0 ? finalTitles : "",
  ];
}

function editsInDumps({ bySource, paper }: Study, { edits }: NonNullable<Study["dumps"]>): Content[] {
  const ours = (part: PostPart): number => edits[part].byOwner + edits[part].byOthers;
  const total = parts.reduce((sum, part) => sum + ours(part), 0);
  const paperTotal = parts.reduce((sum, part) => sum + paper.edits[part], 0);
  const papersOwners = (100 * paper.edits.titleByOwner) / paper.edits.title;
  const byPart = shareBars({
    caption: "What is edited, as a share of all edits",
    unit: "edits",
    total,
    paperTotal,
    rows: parts.map((part) => ({
      name: `The ${part}`,
      count: ours(part),
      paper: (100 * paper.edits[part]) / paperTotal,
    })),
  });
  const byEditor = shareBars({
    caption: "Who edits titles, as a share of title edits",
    unit: "title edits",
    total: ours("title"),
    paperTotal: paper.edits.title,
    rows: [
      { name: "The asker", count: edits.title.byOwner, paper: papersOwners },
      { name: "Others", count: edits.title.byOthers, paper: 100 - papersOwners },
    ],
  });
  return [
    tag("p", `From the history of ${dumpNames(bySource)}${bySource.every(isDump) ? "" : " alone"}.`),
    total > 0 ? byPart : "",
    ours("title") > 0 ? byEditor : "",
    figureTable(
      ["Part", "Edits", "By the asker", "By others", "Edits in the paper"],
      parts.map((part) => [
        part,
        ...[ours(part), edits[part].byOwner, edits[part].byOthers, paper.edits[part]].map(count),
      ]),
    ),
  ];
}

function dumpNames(sources: readonly Source[]): string {
  return new Intl.ListFormat("en-GB").format(sources.filter(isDump).map(({ name }) => name));
}
