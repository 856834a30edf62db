import { join } from "node:path";
import type { Command } from "commander";
import type { ExperimentOptions } from "../research/experiment/experiment.js";
import { columnsOption, languageToolOption, pythonOption, tagsOption, wholeNumber } from "./arguments.js";
import { showTables } from "./table.js";
import { printError, printJson, printLine } from "./terminal.js";

type Flags = Omit<ExperimentOptions, "plan" | "data"> & { json?: true };

export function addExperimentCommand(program: Command): void {
  program
    .command("experiment")
    .description("train and score the systems of a plan, and write their tables (needs Python)")
    .argument("<plan>", "a JSON file, such as experiments/small.json")
    .argument("<datasets...>", "folders with a train, a valid and a test file")
    .requiredOption("--out <dir>", "for the runs, results.md and results.json; what is done there is skipped")
    .option("--only <a,b>", "work on these comparisons alone", (text) => text.split(/[\s,]+/).filter(Boolean))
    .option("--jobs <n>", "runs at once", wholeNumber(1, 64), 1)
    .addOption(tagsOption("tags for the pairs that have none"))
    .addOption(columnsOption())
    .addOption(pythonOption())
    .addOption(languageToolOption())
    .option("--json", "print JSON")
    .action(run);
}

async function run(plan: string, data: string[], flags: Flags): Promise<void> {
  const { runExperiments } = await import("../research/experiment/experiment.js");
  const { experimentTables } = await import("./experiment-tables.js");
  const { prettyJson, writeTogether } = await import("../node/files/atomic.js");

  const { failures, ...experiments } = await runExperiments({ ...flags, plan, data });
  const results = { formatVersion: 1, ...experiments };
  const tables = experimentTables(experiments);
  if (tables.length > 0) {
    await writeTogether([
      [join(flags.out, "results.json"), prettyJson(results)],
      [join(flags.out, "results.md"), `${showTables(tables, true)}\n`],
    ]);
  }
  if (flags.json) await printJson(results);
  else if (tables.length > 0) await printLine(showTables(tables, false));
  if (experiments.unfinished.length > 0) console.error(`Not finished: ${experiments.unfinished.join(", ")}`);
  for (const failure of failures) printError(failure);
}
