import { editKinds } from "../../core/explain/kinds.js";
import { diffTitles } from "../../core/text/diff.js";
import { boxPlots, comparisonBars, histogram } from "./charts.js";
import type { LengthSummary } from "./lengths.js";
import { type Content, count, type Markup, percent, table, tag } from "./markup.js";
import type { Study } from "./study.js";
import { lengthLimits, ngramSampleSize, type Part } from "./tally.js";

const legend = tag(
  'p class="legend"',
  tag('span class="site"', "This data"),
  tag('span class="paper"', "The paper: Stack Overflow, 2022"),
);
const groupName = (name: string | null): string => name ?? "All pairs";

export function whoEdits({ dumps, byOwner, paper }: Study): Content[] {
  const papersOwners = (100 * paper.edits.titleByOwner) / paper.edits.title;
  const parts = ["title", "body", "tags"] as const;
  const total = (part: (typeof parts)[number]): number =>
    dumps ? dumps.edits[part].byOwner + dumps.edits[part].byOthers : 0;
  if (!dumps || total("title") === 0) {
    const owners = {
      name: "Final titles set by the asker",
      site: (100 * byOwner.owner) / byOwner.known,
      paper: papersOwners,
    };
    const chart = byOwner.known > 0 ? [legend, { html: comparisonBars("Who sets the final title", [owners]) }] : [];
    return [tag("p", "Pair files do not hold the edits of bodies and tags. A dump does."), ...chart];
  }
  const [ours, theirs] = [total, (part: (typeof parts)[number]) => paper.edits[part]].map((of) =>
    parts.reduce((sum, part) => sum + of(part), 0),
  );
  const bars = parts.map((part) => ({
    name: `Edits of the ${part}`,
    site: (100 * total(part)) / ours!,
    paper: (100 * paper.edits[part]) / theirs!,
  }));
  const owners = {
    name: "Title edits made by the asker",
    site: (100 * dumps.edits.title.byOwner) / total("title"),
    paper: papersOwners,
  };
  return [
    legend,
    { html: comparisonBars("What gets edited, and by whom", [...bars, owners]) },
    table(
      "figures",
      ["Part", "Edits", "By the asker", "By others", "Edits in the paper"],
      parts.map((part) => [
        part,
        ...[total(part), dumps.edits[part].byOwner, dumps.edits[part].byOthers, paper.edits[part]].map(count),
      ]),
    ),
  ];
}

export function patterns({ patterns: found, paper }: Study): Content[] {
  const categories = Object.entries(paper.categories).map(([category, share]) => ({
    name: category[0]!.toUpperCase() + category.slice(1),
    site: found
      .filter(({ kind }) => editKinds[kind].category === category)
      .reduce((sum, pattern) => sum + pattern.share, 0),
    paper: share,
  }));
  const rows = found.map(({ kind, pairs, share, examples }) => [
    `${editKinds[kind].category}: ${editKinds[kind].pattern}`,
    `${percent(share)} (${count(pairs)})`,
    percent(paper.patterns[kind]),
    tag("ul", ...examples.map(example)),
  ]);
  return [
    tag(
      "p",
      "Each pair is classed by its largest change, with the code that explains retitle's suggestions. The paper's shares come from 300 pairs that people classed; its simplifications and large-scale modifications make 33.8% together.",
    ),
    legend,
    { html: comparisonBars("Categories of edit", categories) },
    table("patterns", ["Pattern", "This data", "Paper", "Examples"], rows),
  ];
}

function example({ title, edited, id, site }: Study["patterns"][number]["examples"][number]): Markup {
  const diff = diffTitles(title, edited).flatMap(({ removed, added, kept }) => [
    removed && tag("del", removed),
    added && tag("ins", added),
    kept,
  ]);
  return tag("li", ...diff, id === undefined ? "" : tag("small", ` ${site ? `${site}/q/` : "question "}${id}`));
}

export function similarity({ similarity: found, paper }: Study): Content[] {
  const bands = { high: "High: above 0.6", medium: "Medium: 0.4 to 0.6", low: "Low: up to 0.4" };
  const bars = (Object.keys(bands) as (keyof typeof bands)[]).map((band) => ({
    name: bands[band],
    site: found[band],
    paper: paper.similarity[band],
  }));
  return [
    tag(
      "p",
      "Twice the longest common subsequence of characters, over the two titles' lengths. 1 is no change. The paper gives its low band as up to 0.3, yet its three bands add up to all pairs.",
    ),
    { html: histogram("Similarity of the original and the final title", found.histogram) },
    legend,
    { html: comparisonBars("Bands of similarity", bars) },
  ];
}

export function lengths({ groups, paper }: Study): Content[] {
  const names: Record<Part, string> = { title: "Original title", edited: "Final title", body: "Body" };
  const cells = (summary: Omit<LengthSummary, "box">): string[] => [
    summary.mean.toFixed(2),
    String(summary.mode),
    String(summary.median),
    percent(summary.underLimit),
  ];
  const boxes = groups.flatMap((group) =>
    (["title", "edited"] as const).map((part) => ({
      name: `${groupName(group.tag)}, ${part === "title" ? "original" : "final"}`,
      summary: group.lengths[part]!,
    })),
  );
  const tables = (Object.keys(names) as Part[]).map((part) => {
    const ours = groups.flatMap(({ tag: name, lengths: own }) =>
      own[part] ? [[groupName(name), ...cells(own[part])]] : [],
    );
    const theirs = Object.entries(paper.lengths).map(([name, own]) => [
      tag('span class="paper"', `Paper: ${name}`),
      ...cells(own[part]),
    ]);
    return ours.length > 0
      ? table("figures", [names[part], "Mean", "Mode", "Median", `Under ${lengthLimits[part]}`], [...ours, ...theirs])
      : "";
  });
  return [
    tag("p", "In words, split at white space."),
    { html: boxPlots("Lengths of titles", boxes) },
    tag('div class="columns"', ...tables),
  ];
}

export function ngrams({ groups, paper }: Study): Content[] {
  const ranking = (caption: string, columns: Content[][]): Content[] => [
    tag("h3", caption),
    table(
      "ngrams",
      ["1-grams", "2-grams", "3-grams", "4-grams"],
      [columns.map((phrases) => tag("ol", ...phrases.map((phrase) => tag("li", phrase))))],
    ),
  ];
  return [
    tag(
      "p",
      `Phrases that occur twice or more in the final titles, counted in a sample of at most ${count(ngramSampleSize)} for each tag.`,
    ),
    ...groups.flatMap((group) =>
      ranking(
        `${groupName(group.tag)} (${count(group.pairs)} pairs)`,
        group.ngrams.map((phrases) =>
          phrases.map((phrase) => tag("span", phrase.text, tag("small", ` ${count(phrase.count)}`))),
        ),
      ),
    ),
    ...Object.entries(paper.ngrams).flatMap(([name, columns]) => ranking(`Paper: ${name}`, columns)),
  ];
}
