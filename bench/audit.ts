// Usage: npm run bench:audit -- TITLES.tsv[.gz] COUNT[,COUNT...] [AUDIT_OPTIONS...]
// Audits the first COUNT titles of a file of `id<TAB>title`, to show how time and memory grow.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fixed, showTables } from "../src/cli/table.js";
import type { AuditSummary } from "../src/node/audit/audit.js";
import { jsonLines, writeAtomically } from "../src/node/files/atomic.js";
import { readLines } from "../src/node/files/text.js";
import { measuredRun } from "./measured-run.js";

const [titlesFile, countList, ...flags] = process.argv.slice(2);
if (!titlesFile || !countList) throw new Error("name a file of titles and the counts, as in titles.tsv 10000,100000");
const counts = countList.split(",").map(Number);

const questions: { id: string; title: string }[] = [];
for await (const line of readLines(titlesFile)) {
  const [id = "", title] = line?.split("\t") ?? [];
  if (title?.trim() && questions.push({ id, title }) >= Math.max(...counts)) break;
}

const work = mkdtempSync(join(tmpdir(), "retitle-bench-"));
const rows: string[][] = [];
try {
  for (const count of counts) {
    const source = join(work, "questions.jsonl");
    await writeAtomically(source, jsonLines(questions.slice(0, count)));
    const { printed, seconds, peakMb } = measuredRun<AuditSummary>(
      "audit",
      source,
      "--out",
      join(work, "out.csv"),
      ...flags,
    );
    rows.push([String(printed.questions), fixed(seconds, 1), fixed(printed.questions / seconds, 0), fixed(peakMb, 0)]);
  }
} finally {
  rmSync(work, { recursive: true });
}
const header = ["Titles", "Seconds", "Titles per s", "Peak MB"];
console.log(showTables([{ caption: ["audit", ...flags].join(" "), header, rows, nameColumns: 0 }], true));
