import { copyFile, readdir, readFile, rename, rm, rmdir } from "node:fs/promises";
import { join } from "node:path";
import { editCountsFile, type Manifest, manifestFile, modelFormatVersion, runtimeFiles } from "../core/manifest.js";
import { writeJson } from "../files/atomic.js";
import { fingerprint } from "../files/hash.js";
import { openModel } from "../node/model-folder.js";
import { calibrate, trainProbe, type Weights } from "./calibrate.js";
import type { Recipe } from "./presets.js";
import { runTrainer } from "./python.js";
import type { FileRecord, TrainingData } from "./training-data.js";

/** What a run was given. It goes into the manifest, and a resumed run must match it. */
export interface RunRecord {
  recipe: Recipe;
  seed: number;
  minutes: number | null;
  /** The checksum of the decoder that the run started from, unless it started from the backbone. */
  continuedFrom: string | null;
  data: { trainPairs: number; validPairs: number; files: FileRecord[] };
}

export interface TrainerResult {
  startLoss: number;
  bestLoss: number;
  steps: number;
  examples: number;
  minutes: number;
  stoppedBy: "epochs" | "minutes" | "patience";
  device: string;
  processes: number;
  validation: { phase: string; step: number; loss: number }[];
}

/** Builds the folder inside the work folder and moves it to `out` only when it is whole. */
export async function writeModelFolder(
  work: string,
  out: string,
  record: RunRecord,
  { train, valid }: TrainingData,
  { ranking, verdict, probe }: Weights,
  { python, precision }: { python: string; precision: Manifest["precision"] },
): Promise<TrainerResult> {
  const folder = join(work, "model");
  await rm(folder, { recursive: true, force: true });
  await runTrainer(python, ["export", work, folder, "--precision", precision]);
  for (const file of [runtimeFiles.tokenizer, editCountsFile]) await copyFile(join(work, file), join(folder, file));
  const architecture = JSON.parse(await readFile(join(folder, "architecture.json"), "utf8"));
  const names = (await readdir(folder)).sort();
  const files = await Promise.all(names.map(async (name) => [name, await fingerprint(join(folder, name))] as const));
  const result = await readResult(work);

  const manifest: Manifest = {
    format: "retitle-model",
    formatVersion: modelFormatVersion,
    backbone: record.recipe.backbone,
    precision,
    network: {
      decoderLayers: architecture.num_decoder_layers,
      heads: architecture.num_heads,
      headSize: architecture.d_kv,
    },
    text: { inputTokens: record.recipe.inputTokens, outputTokens: record.recipe.outputTokens },
    ranking,
    verdict,
    probe,
    files: Object.fromEntries(files),
    training: { ...record, result },
  };
  await writeJson(join(folder, manifestFile), manifest);

  const model = await openModel(folder);
  try {
    process.stderr.write("fitting the verdict's probe on the training pairs\n");
    manifest.probe = await trainProbe(model, train);
    process.stderr.write("fitting the ranking and the verdict on the validation pairs\n");
    Object.assign(manifest, await calibrate({ ...model, manifest }, valid));
  } finally {
    await model.release();
  }
  await writeJson(join(folder, manifestFile), manifest);
  await rmdir(out).catch(() => {});
  await rename(folder, out);
  return result;
}

async function readResult(work: string): Promise<TrainerResult> {
  const result = JSON.parse(await readFile(join(work, "result.json"), "utf8"));
  return {
    startLoss: result.start_loss,
    bestLoss: result.best_loss,
    steps: result.total_steps,
    examples: result.examples,
    minutes: Math.round(result.total_seconds / 6) / 10,
    stoppedBy: result.stopped_by,
    device: result.device,
    processes: result.processes,
    validation: result.history,
  };
}
