import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { RetitleError } from "../core/errors.js";
import { writeJson } from "../files/atomic.js";
import { checkFree } from "../files/free-folder.js";
import { checkModelFolder } from "../node/model-folder.js";
import { startingWeights } from "./calibrate.js";
import { type Plan, prepareJob } from "./prepare.js";
import { type PresetName, presets, type Recipe } from "./presets.js";
import { checkPython, runTrainer } from "./python.js";
import { type DataSources, readTrainingData } from "./training-data.js";
import { type RunRecord, type TrainerResult, writeModelFolder } from "./write-model.js";

export interface TrainOptions extends DataSources {
  out: string;
  preset: PresetName;
  overrides: Partial<Recipe>;
  from?: string | undefined;
  minutes?: number | undefined;
  checkpointSeconds: number;
  resume?: boolean | undefined;
  keepWork?: boolean | undefined;
  python: string;
  processes: number;
  precision: "int8" | "fp32";
}

export async function train(options: TrainOptions): Promise<TrainerResult> {
  const out = resolve(options.out);
  const work = `${out}.work`;
  const recordFile = join(work, "run.json");
  checkPython(options.python);
  await checkFree(out, "choose another --out, or remove it");
  const resuming = existsSync(recordFile);
  if (resuming && !options.resume) {
    throw new RetitleError(`${work} holds an earlier run; add --resume to go on with it, or remove that folder`);
  }

  const parent = options.from ? await checkModelFolder(options.from) : undefined;
  const inherited = parent && { backbone: parent.backbone, ...parent.text };
  // The preset's narrowing was measured on its own backbone, and would cripple a larger one.
  const narrowing = (parent || options.overrides.backbone) && { feedForwardUnits: null };
  const recipe: Recipe = { ...presets[options.preset], ...inherited, ...narrowing, ...options.overrides };
  const { seed, minutes, checkpointSeconds, from } = options;
  const plan: Plan = { recipe, seed, minutes, checkpointSeconds, from };
  const data = await readTrainingData(options);
  const record: RunRecord = {
    recipe,
    seed,
    minutes: minutes ?? null,
    continuedFrom: parent?.files["decoder.onnx"]?.sha256 ?? null,
    data: { trainPairs: data.train.length, validPairs: data.valid.length, files: data.files },
  };
  process.stderr.write(`${data.train.length} pairs to train on, ${data.valid.length} to validate\n`);

  if (resuming) await checkSameRun(recordFile, record);
  else {
    await claimWorkFolder(work);
    await prepareJob(work, data, plan, options.python).catch(async (error) => {
      await rm(work, { recursive: true, force: true });
      throw error;
    });
    await writeJson(recordFile, record);
  }
  await runTrainer(options.python, ["train", work], options.processes).catch((error) => {
    throw new RetitleError(`${error.message}; the same command with --resume goes on from the last checkpoint`);
  });
  const result = await writeModelFolder(work, out, record, data, parent ?? startingWeights, options);
  if (!options.keepWork) await rm(work, { recursive: true });
  return result;
}

/** The work folder is removed at the end, so it must be ours. A run killed while preparing leaves the marker. */
async function claimWorkFolder(work: string): Promise<void> {
  const marker = join(work, "retitle-work.json");
  if (!existsSync(marker)) await checkFree(work, "training keeps its checkpoints there, so move it away");
  await writeJson(marker, { about: "Checkpoints of retitle train. Safe to remove once the run is over." });
}

async function checkSameRun(recordFile: string, record: RunRecord): Promise<void> {
  const earlier: RunRecord = JSON.parse(await readFile(recordFile, "utf8"));
  const changed = (Object.keys(record) as (keyof RunRecord)[]).filter(
    (key) => !isDeepStrictEqual(earlier[key], record[key]),
  );
  if (changed.length > 0) {
    throw new RetitleError(
      `--resume needs the first command's data and settings, and these differ: ${changed.join(", ")}`,
    );
  }
}
