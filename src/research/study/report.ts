import { selfContainedPage } from "../../node/files/html.js";
import { colours } from "./charts.js";
import { count, join, tag } from "./markup.js";
import { lengths, ngrams, patterns, similarity, whoEdits } from "./sections.js";
import type { Study } from "./study.js";

const style = `
body { max-width: 62rem; margin: 0 auto; padding: 1rem; font: 15px/1.45 system-ui, sans-serif; color: #1c2126; background: white }
h1 { margin-bottom: 0.25rem; font-size: 1.6rem }
h2 { margin-top: 2.25rem; border-bottom: 1px solid #d0d5db }
h3 { margin-bottom: 0; font-size: 1rem }
small, footer { color: #57606a }
footer { margin-top: 2rem }
.scrolls { overflow-x: auto }
table { margin: 0.75rem 0; border-collapse: collapse }
th, td { padding: 0.2rem 0.6rem; text-align: left; vertical-align: top; border-bottom: 1px solid #e6e9ed }
.figures :is(th, td):not(:first-child) { text-align: right; font-variant-numeric: tabular-nums }
.patterns td:is(:nth-child(2), :nth-child(3)) { white-space: nowrap }
.ngrams { width: 100%; table-layout: fixed }
.columns { display: flex; flex-wrap: wrap; gap: 0 2rem; font-size: 0.9rem }
ul, ol { margin: 0; padding-left: 1.6rem; overflow-wrap: anywhere }
del { color: #a1200f; background: #fdeae7 }
ins { color: #16632b; background: #e3f6e7; text-decoration: none }
del + ins { margin-left: 0.15em }
.legend span { margin-right: 1.25rem }
.site::before, .paper::before { content: "■ "; color: ${colours.site} }
.paper::before { color: ${colours.paper} }`;

const sections = {
  "What gets edited, and by whom": whoEdits,
  "How titles change": patterns,
  "How much they change": similarity,
  "How long they are": lengths,
  "What they say": ngrams,
};

export function studyReport(study: Study): string {
  const title = `How titles get edited: ${study.sources.join(", ")}`;
  const scope = [
    `${count(study.pairs)} pairs of an earlier and a final title`,
    study.dumps ? `, from ${count(study.dumps.questions)} questions of any score` : "",
    study.tags ? `, tagged ${study.tags.join(" or ")}.` : ".",
  ];
  const body = join([
    tag("h1", title),
    tag("p", ...scope),
    ...Object.entries(sections).map(([heading, section]) => tag("section", tag("h2", heading), ...section(study))),
    tag(
      "footer",
      "Titles from Stack Exchange were written and edited by its users, under CC BY-SA. The paper is QETRA, by Liu et al., IEEE Transactions on Software Engineering, 2023.",
    ),
  ]);
  return selfContainedPage({ title, style, body });
}
