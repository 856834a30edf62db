import { copyFile, readFile } from "node:fs/promises";
import { join } from "node:path";
import { editCountsFile, type Manifest, manifestFile, modelFormatVersion, runtimeFiles } from "../../core/manifest.js";
import { writeJson } from "../../node/files/atomic.js";
import { fingerprintFolder } from "../../node/files/hash.js";
import { checkModelFolder, openModel } from "../../node/model-folder.js";
import { runTrainer } from "../python.js";
import { calibrate, startingWeights, trainProbe, type Weights } from "./calibrate.js";
import type { Course, TrainOptions } from "./course.js";
import { prepareJob } from "./prepare.js";
import { type PresetName, presets, type Recipe } from "./presets.js";
import type { TrainingData } from "./training-data.js";

export async function modelCourse(preset: PresetName, options: TrainOptions): Promise<Course> {
  const parent = options.from ? await checkModelFolder(options.from) : undefined;
  const inherited = parent && { backbone: parent.backbone, ...parent.text };
  // The preset's narrowing was measured on its own backbone, and would cripple a larger one.
  const narrowing = (parent || options.overrides.backbone) && { feedForwardUnits: null };
  const recipe: Recipe = { ...presets[preset], ...inherited, ...narrowing, ...options.overrides };
  const { ranking, usefulness, verdict, probe }: Weights = parent ?? startingWeights;
  const { precision = "int8" } = options;
  return {
    recipe,
    continuedFrom: parent?.files["decoder.onnx"]?.sha256 ?? null,
    prepare: (work, data) => prepareJob(work, data, recipe, options),
    trainerCommand: "train",
    async write(work, folder, data, training) {
      await runTrainer(options, ["export", work, folder, precision]);
      for (const file of [runtimeFiles.tokenizer, editCountsFile]) await copyFile(join(work, file), join(folder, file));
      const architecture = JSON.parse(await readFile(join(folder, "architecture.json"), "utf8"));
      const manifest: Manifest = {
        format: "retitle-model",
        formatVersion: modelFormatVersion,
        backbone: recipe.backbone,
        precision,
        network: {
          decoderLayers: architecture.num_decoder_layers,
          heads: architecture.num_heads,
          headSize: architecture.d_kv,
        },
        text: {
          inputTokens: recipe.inputTokens,
          outputTokens: recipe.outputTokens,
          errorFirst: recipe.errorFirst,
          rulesFirst: parent?.text.rulesFirst ?? false,
        },
        // Training shows the network no rewrites, so a parent's mode and probe for them cannot be relied on.
        modes: ["fix", "write"],
        ranking,
        usefulness,
        verdict,
        probe,
        files: await fingerprintFolder(folder),
        training,
      };
      await writeJson(join(folder, manifestFile), manifest);
      await writeJson(join(folder, manifestFile), await withFittedWeights(folder, manifest, data));
    },
  };
}

async function withFittedWeights(folder: string, start: Manifest, { train, valid }: TrainingData): Promise<Manifest> {
  const model = await openModel(folder);
  try {
    process.stderr.write("fitting the verdict's probe on the training pairs\n");
    const manifest = { ...start, probe: await trainProbe(model, train) };
    process.stderr.write("fitting the ranking and the verdict on the validation pairs\n");
    return { ...manifest, ...(await calibrate({ ...model, manifest }, valid)) };
  } finally {
    await model.release();
  }
}
