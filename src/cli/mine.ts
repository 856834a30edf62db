import { type Command, InvalidArgumentError, Option } from "commander";
import type { DatasetManifest, MineSettings } from "../research/dataset/mine.js";
import { seedOption, tagsOption } from "./arguments.js";
import { printable, printJson, printLine } from "./terminal.js";

interface Flags extends Pick<MineSettings, "body" | "split" | "seed" | "format"> {
  out: string;
  minScore?: number;
  all?: true;
  tags?: string[];
  json?: true;
}

const papersMinScore = 5;

export function addMineCommand(program: Command): void {
  program
    .command("mine")
    .description("turn a Stack Exchange data dump into pairs of titles")
    .argument("<dumps...>", ".7z archives, of a site or of one table each, or folders of XML")
    .requiredOption("--out <dir>", "the dataset's folder")
    .option("--min-score <n>", `the least score of a question (default: ${papersMinScore})`, integer)
    .option("--all", "keep questions of any score, with or without an accepted answer")
    .addOption(tagsOption("keep questions that have one of these tags"))
    .addOption(
      new Option("--body <when>", "as it stood with the earlier title, or the latest")
        .choices(["then", "latest"])
        .default("then"),
    )
    .addOption(
      new Option("--split <by>", "at random, or with the newest questions held out")
        .choices(["seed", "time"])
        .default("seed"),
    )
    .addOption(seedOption())
    .addOption(
      new Option("--format <type>", "csv is the form of the paper's data set")
        .choices(["jsonl", "csv"])
        .default("jsonl"),
    )
    .option("--json", "print the manifest")
    .action(run);
}

function integer(text: string): number {
  if (/^-?\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number.");
}

async function run(
  dumps: string[],
  { out, minScore, all, tags, body, split, seed, format, json }: Flags,
): Promise<void> {
  const { mine } = await import("../research/dataset/mine.js");
  const filters = {
    minScore: minScore ?? (all ? null : papersMinScore),
    acceptedOnly: !all,
    tags: tags?.length ? tags : null,
  };
  const manifest = await mine(dumps, out, { ...filters, body, split, seed, format });
  await (json ? printJson(manifest) : printLine(summary(manifest, out)));
  if (manifest.splits.test.pairs === 0)
    console.error("With fewer than three questions, the valid and test files are empty.");
}

function summary({ counts, splits, posts }: DatasetManifest, out: string): string {
  const parts = Object.values(splits);
  const total = (key: "pairs" | "questions"): number => parts.reduce((sum, part) => sum + part[key], 0);
  const { dropped } = counts;
  const leftOut = Object.entries({
    "questions with other tags": dropped.tags,
    "questions with too low a score": dropped.score,
    "questions with no accepted answer": dropped.noAcceptedAnswer,
    "deleted questions": dropped.deleted,
    "questions with a missing, repeated or planted id": dropped.invalid,
    "pairs over the limits on input": counts.pairsOverLimits,
    "characters that XML forbids": counts.illegalCharacters,
  }).filter(([, count]) => count > 0);
  return [
    `Wrote ${total("pairs")} pairs from ${total("questions")} of ${counts.questions} questions to ${printable(out)}`,
    ...parts.map(({ file, pairs, questions }) => `  ${file}: ${pairs} pairs of ${questions} questions`),
    `  ${posts.file}: ${posts.questions} questions whose title never changed`,
    ...(leftOut.length > 0 ? ["Left out", ...leftOut.map(([what, count]) => `  ${count} ${what}`)] : []),
  ].join("\n");
}
