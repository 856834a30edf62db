import { extname } from "node:path";
import { stringify } from "csv-stringify/sync";
import { RetitleError } from "../../core/errors.js";
import { type WorklistHead, type WorklistItem, worklistFormatVersion } from "../../core/worklist.js";
import { inBlocks, jsonLines, writeAtomically } from "../files/atomic.js";
import { inlineJson, pageAround } from "../files/html.js";
import { readAsset } from "../package-root.js";

type Writer = (path: string, items: Iterable<WorklistItem>, head: WorklistHead) => Promise<void>;

const writers: Record<string, Writer> = {
  ".csv": (path, items) => writeAtomically(path, inBlocks(csvLines(items))),
  ".jsonl": (path, items) => writeAtomically(path, jsonLines(rows(items))),
  ".html": writePage,
};

export function writerFor(path: string): Writer {
  const writer = writers[extname(path).toLowerCase()];
  if (!writer) throw new RetitleError(`--out must end in .html, .csv or .jsonl, and ${path} does not`);
  return writer;
}

const csvColumns = [
  "rank",
  "title",
  "editProbability",
  "verdict",
  "suggestion",
  "source",
  "summary",
  "tags",
  "id",
  "link",
  "type",
  "findings",
  "kind",
  "platform",
] as const;

function* rows(items: Iterable<WorklistItem>) {
  let rank = 0;
  for (const item of items) {
    const { title, editProbability, verdict, findings, suggestions, tags = [], id, site, link, kind, platform } = item;
    const { title: suggestion = null, type = null, source = null, summary = null } = suggestions[0] ?? {};
    const answer = { title, editProbability, verdict, suggestion, type, source, summary, findings };
    const post = { tags, id, site, link, kind, platform };
    yield { rank: ++rank, ...answer, ...post, suggestions, formatVersion: worklistFormatVersion };
  }
}

function* csvLines(items: Iterable<WorklistItem>): Generator<string> {
  // Excel reads a file without the byte-order mark in a legacy encoding.
  yield stringify([[...csvColumns]], { bom: true, record_delimiter: "windows" });
  for (const row of rows(items)) {
    // A label may hold spaces.
    const tags = row.tags.join(row.platform === "github" ? ", " : " ");
    const flat = { ...row, tags, findings: row.findings.map(({ message }) => message).join(" ") };
    const cells = csvColumns.map((column) => flat[column]);
    // A spreadsheet would run a title such as `=SUM(...)` or `@Override` as a formula, also after a space.
    const texts = cells.map((cell) => (typeof cell === "string" ? cell.replace(/^\s*[=+@-]/, "'$&") || null : cell));
    yield stringify([texts], { quoted_string: true, record_delimiter: "windows" });
  }
}

// Bodies are most of a page's size, and nobody works through more titles than this by hand.
const itemsWithBody = 5000;

async function writePage(path: string, items: Iterable<WorklistItem>, head: WorklistHead): Promise<void> {
  const [style, script] = await Promise.all([readAsset("worklist.css"), readAsset("worklist.js")]);
  const [before, after] = pageAround({ title: `Titles to edit: ${head.source}`, style, script });
  function* lines(): Generator<string> {
    yield before + inlineJson(head);
    let rank = 0;
    for (const item of items)
      yield `\n${inlineJson(++rank > itemsWithBody ? { ...item, bodyBlocks: undefined } : item)}`;
    yield after;
  }
  await writeAtomically(path, inBlocks(lines()));
}
