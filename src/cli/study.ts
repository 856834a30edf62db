import { existsSync } from "node:fs";
import type { Command } from "commander";
import { RetitleError } from "../core/errors.js";
import { writeAtomically, writeJson } from "../node/files/atomic.js";
import { readLimitedText } from "../node/files/text.js";
import { tagsOption } from "./arguments.js";
import { printable, printJson, printLine } from "./terminal.js";

export function addStudyCommand(program: Command): void {
  program
    .command("study")
    .description("report how the titles of a dump, or of pair files, get edited")
    .argument("<sources...>", "dumps, dataset folders or pair files")
    .option("--out <file>", "the HTML report; its figures go beside it as .json", "report.html")
    .addOption(tagsOption("study the questions that have one of these tags"))
    .option("--json", "print the figures too")
    .action(run);
}

async function run(
  sources: string[],
  { out, tags, json }: { out: string; tags?: string[]; json?: true },
): Promise<void> {
  if (!/\.html?$/i.test(out)) throw new RetitleError("--out must name an .html file");
  const figuresPath = out.replace(/\.html?$/i, ".json");
  // The user named only the page, so a file that happens to have the other name must not be lost.
  if (
    existsSync(figuresPath) &&
    !(await readLimitedText(figuresPath, 1e7).catch(() => "")).includes('"retitle-study"')
  ) {
    throw new RetitleError(`${figuresPath} exists, and is not the figures of a study; choose another --out`);
  }
  const { study } = await import("../research/study/study.js");
  const { studyReport } = await import("../research/study/report.js");
  const figures = await study(sources, tags?.length ? tags : null, out);
  await writeAtomically(out, studyReport(figures));
  await writeJson(figuresPath, figures);
  await (json
    ? printJson(figures)
    : printLine(printable(`Wrote ${out} and ${figuresPath}, from ${figures.pairs} pairs.`)));
}
