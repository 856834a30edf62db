import { type Command, Option } from "commander";
import { presets, type Recipe } from "../train/presets.js";
import { defaultPython } from "../train/python.js";
import type { TrainOptions } from "../train/train.js";
import { columnsOption, positiveNumber, seedOption, tagsOption, wholeNumber } from "./arguments.js";

const overridable = ["backbone", "epochs", "batchSize", "learningRate", "patience", "syntheticPairs"] as const;

type Flags = Omit<TrainOptions, "data" | "overrides"> &
  Partial<Pick<Recipe, (typeof overridable)[number]>> & { json?: true };

export function addTrainCommand(program: Command): void {
  program
    .command("train")
    .description("train a model folder on pairs of titles (needs Python)")
    .argument("<data...>", "pair files (CSV or JSON Lines), or folders with a train and a valid file")
    .requiredOption("--out <dir>", "the new model folder; checkpoints go to <dir>.work")
    .addOption(new Option("--preset <name>", "the recipe").choices(Object.keys(presets)).default("small"))
    .option("--from <model>", "continue from a model folder")
    .addOption(new Option("--backbone <name>", "a T5 on Hugging Face, or its folder").conflicts("from"))
    .option("--valid <files...>", "validation pairs (default: the folders' own, else a tenth of the questions)")
    .option("--titles <files...>", "good titles, one a line, for pretraining on synthetic pairs")
    .addOption(tagsOption("tags for the pairs that have none"))
    .addOption(columnsOption())
    .option("--minutes <n>", "fit the training into this time", positiveNumber)
    .option("--resume", "go on with a run that was stopped")
    .addOption(seedOption())
    .option("--epochs <n>", "passes over the pairs", wholeNumber(1, 1000))
    .option("--batch-size <n>", "examples in a step, over all processes", wholeNumber(1, 4096))
    .option("--learning-rate <x>", "step size, as a share of each weight tensor's scale", positiveNumber)
    .option("--patience <n>", "stop after this many validations with no new best", wholeNumber(1, 1000))
    .option("--synthetic-pairs <n>", "how many pairs to make from --titles", wholeNumber(0, 5_000_000))
    .option("--checkpoint-seconds <n>", "time between checkpoints", positiveNumber, 120)
    .option("--processes <n>", "processes to train in, one for each GPU", wholeNumber(1, 64), 1)
    .addOption(new Option("--precision <type>", "of the exported weights").choices(["int8", "fp32"]).default("int8"))
    .option("--keep-work", "keep <dir>.work, which holds the weights in full precision")
    .option("--python <path>", "the Python that has the trainer's packages", defaultPython)
    .option("--json", "print the result as JSON")
    .action(run);
}

async function run(data: string[], flags: Flags): Promise<void> {
  const { train } = await import("../train/train.js");
  const overrides = Object.fromEntries(overridable.filter((key) => key in flags).map((key) => [key, flags[key]]));
  const result = await train({ ...flags, data, overrides });
  if (result.bestLoss >= result.startLoss) {
    console.error("Training did not lower the validation loss, so the model keeps the weights that it began with.");
  }
  const losses = `${result.startLoss.toFixed(4)} to ${result.bestLoss.toFixed(4)}`;
  console.log(
    flags.json
      ? JSON.stringify({ model: flags.out, ...result })
      : `Wrote ${flags.out}: validation loss went from ${losses} in ${result.steps} steps.`,
  );
}
