import { copyFile, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import {
  editCountsFile,
  type Manifest,
  manifestFile,
  modelFormatVersion,
  parseManifest,
  runtimeFiles,
} from "../../core/manifest.js";
import { writeJson } from "../../node/files/atomic.js";
import { fingerprintFolder } from "../../node/files/hash.js";
import { defaultModelFolder, openModel } from "../../node/model-folder.js";
import type { Pair } from "../../node/posts/questions.js";
import { runTrainer } from "../python.js";
import { calibrate, startingWeights } from "./calibrate.js";
import { studentStage, type TrainOptions } from "./course.js";
import { type Recipe, writingTokens } from "./presets.js";

interface Origin {
  recipe: Recipe;
  parent: Manifest | undefined;
  training: object;
}

/** Makes a whole model folder from the student's best weights, with rankers that are not yet fitted to it. */
export async function exportModel(
  work: string,
  folder: string,
  { recipe, parent, training }: Origin,
  options: TrainOptions,
): Promise<undefined> {
  const { precision = "int8" } = options;
  const readJson = async (...path: string[]) => JSON.parse(await readFile(join(...path), "utf8"));
  await rm(folder, { recursive: true, force: true });
  await runTrainer(options, ["export", join(work, studentStage), folder, precision]);
  for (const file of [runtimeFiles.tokenizer, editCountsFile]) await copyFile(join(work, file), join(folder, file));
  const architecture = await readJson(folder, "architecture.json");
  const [probe, rewriteProbe] = await readJson(work, studentStage, "probes.json");
  // Readers' labels are not to be had for every run, so the rankers that need them come from a network of the same kind.
  const kin = recipe.distillation ? parseManifest(await readJson(defaultModelFolder, manifestFile)) : parent;
  const { ranking, verdict, usefulness } = kin ?? startingWeights;
  const { backbone, inputTokens, outputTokens, errorFirst } = recipe;
  const manifest: Manifest = {
    format: "retitle-model",
    formatVersion: modelFormatVersion,
    backbone,
    precision,
    network: {
      decoderLayers: architecture.num_decoder_layers,
      heads: architecture.num_heads,
      headSize: architecture.d_kv,
    },
    text: {
      inputTokens,
      writingTokens: writingTokens(recipe),
      ...(kin?.text.inputTokens === inputTokens && {
        fixTokens: kin.text.fixTokens,
        verdictTokens: kin.text.verdictTokens,
      }),
      outputTokens,
      errorFirst,
      rulesFirst: kin?.text.rulesFirst ?? false,
    },
    modes: ["fix", "rewrite", "write"],
    ranking,
    usefulness,
    rewriting: kin?.rewriting,
    verdict,
    probe,
    rewriteProbe,
    files: await fingerprintFolder(folder),
    training,
  };
  await writeJson(join(folder, manifestFile), manifest);
}

export async function fitModel(folder: string, valid: readonly Pair[], minutes: number | null): Promise<undefined> {
  const model = await openModel(folder);
  try {
    await writeJson(join(folder, manifestFile), { ...model.manifest, ...(await calibrate(model, valid, minutes)) });
  } finally {
    await model.release();
  }
}
