import { join } from "node:path";
import { type BaselineManifest, baselineFile, baselineFormat } from "../../node/baseline-folder.js";
import { jsonLines, writeAtomically, writeJson } from "../../node/files/atomic.js";
import { fingerprintFolder } from "../../node/files/hash.js";
import { asOneLine, baselineInput } from "../dataset/baseline-input.js";
import { runTrainer } from "../python.js";
import { type BaselineName, type BaselineRecipe, baselinePresets } from "./baseline-presets.js";
import type { Course, TrainOptions } from "./course.js";

export function baselineCourse(preset: BaselineName, options: TrainOptions): Course {
  const recipe: BaselineRecipe = { ...baselinePresets[preset], ...options.overrides };
  const { network, backbone, layers, width, words, input, inputTokens, outputTokens } = recipe;
  return {
    recipe,
    continuedFrom: null,
    async prepare(work, data) {
      for (const split of ["train", "valid"] as const) {
        const texts = data[split].map((pair) => ({
          source: baselineInput(pair, recipe),
          target: asOneLine(pair.edited),
        }));
        await writeAtomically(join(work, `${split}-text.jsonl`), jsonLines(texts));
      }
      const lengths = { input_tokens: inputTokens, output_tokens: outputTokens };
      await writeJson(join(work, "network.json"), { network, backbone, layers, width, words, ...lengths });
      await runTrainer(options, ["encode-baseline", work]);
      const files = Array.from({ length: recipe.epochs }, () => "train.jsonl");
      return {
        phases: [
          { name: "real", files, batch_size: recipe.batchSize, learning_rate: recipe.learningRate, time_share: 1 },
        ],
      };
    },
    trainerCommand: "train-baseline",
    async write(work, folder, _data, training) {
      await runTrainer(options, ["save-baseline", work, folder]);
      const manifest: BaselineManifest = {
        ...baselineFormat,
        preset,
        backbone: backbone ?? null,
        text: { input, inputTokens },
        files: await fingerprintFolder(folder),
        training,
      };
      await writeJson(join(folder, baselineFile), manifest);
    },
  };
}
