import { readFile, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { RetitleError } from "../core/errors.js";
import { runtimeFiles } from "../core/manifest.js";
import { Random } from "../core/random.js";
import { Tokenizer } from "../core/text/tokenizer.js";
import { syntheticPairs } from "../dataset/synthetic.js";
import { jsonLines, writeAtomically, writeJson } from "../files/atomic.js";
import { readPieces } from "../node/model-folder.js";
import { type DraftPair, toDraftPair, toExample, variedExamples } from "./examples.js";
import type { Recipe } from "./presets.js";
import { runTrainer } from "./python.js";
import type { TrainingData } from "./training-data.js";
import { chooseVocabulary, tokenizerFile, type Vocabulary } from "./vocabulary.js";

export interface Plan {
  recipe: Recipe;
  seed: number;
  minutes: number | undefined;
  checkpointSeconds: number;
  /** A model folder to continue from, in place of the backbone. */
  from: string | undefined;
}

interface Phase {
  name: string;
  files: string[];
  tokens: number;
}

/** Fills the work folder with everything that the trainer reads. */
export async function prepareJob(work: string, data: TrainingData, plan: Plan, python: string): Promise<void> {
  const { recipe } = plan;
  const pairs = data.train.map(toDraftPair);
  const vocabulary = plan.from
    ? { pieces: await readPieces(plan.from), rows: [] }
    : await backboneVocabulary(work, pairs, data.goodTitles, recipe, python);
  await writeAtomically(join(work, runtimeFiles.tokenizer), tokenizerFile(vocabulary.pieces));
  const tokenizer = new Tokenizer(await readPieces(work));
  const random = new Random(plan.seed);

  const valid = data.valid.flatMap((pair) => toExample(toDraftPair(pair), tokenizer, recipe));
  if (valid.length === 0) throw new RetitleError(`no validation title fits in ${recipe.outputTokens} tokens`);
  await writeAtomically(join(work, "valid.jsonl"), jsonLines(valid));
  await writeAtomically(join(work, "valid-pairs.jsonl"), jsonLines(data.valid));

  async function writePhase(name: string, epochs: number, source: readonly DraftPair[]): Promise<Phase> {
    const phase: Phase = { name, files: [], tokens: 0 };
    for (let epoch = 1; epoch <= epochs; epoch++) {
      const examples = [...variedExamples(source, tokenizer, recipe, random)];
      if (examples.length === 0)
        throw new RetitleError(`no ${name} pair has a title that fits in ${recipe.outputTokens} tokens`);
      phase.files.push(`${name}-${epoch}.jsonl`);
      phase.tokens += examples.reduce((sum, { source, target }) => sum + source.length + 2 * target.length, 0);
      await writeAtomically(join(work, phase.files.at(-1)!), jsonLines(examples));
    }
    return phase;
  }

  const synthetic: DraftPair[] = [];
  for (const pair of recipe.syntheticPairs > 0 ? syntheticPairs(data.train, data.goodTitles, random) : []) {
    if (synthetic.push(toDraftPair(pair)) >= recipe.syntheticPairs) break;
  }
  if (data.goodTitles.length > 0) process.stderr.write(`made ${synthetic.length} synthetic pairs\n`);
  const phases = synthetic.length > 0 ? [await writePhase("synthetic", 1, synthetic)] : [];
  phases.push(await writePhase("real", recipe.epochs, pairs));
  const allTokens = phases.reduce((sum, { tokens }) => sum + tokens, 0);

  await writeJson(join(work, "job.json"), {
    backbone: recipe.backbone,
    rows: vocabulary.rows,
    from_model: plan.from ? resolve(plan.from) : null,
    phases: phases.map(({ name, files, tokens }) => ({
      name,
      files,
      // Synthetic pairs have no body, so twice as many make a step of the same size.
      batch_size: recipe.batchSize * (name === "synthetic" ? 2 : 1),
      learning_rate: recipe.learningRate,
      // No synthetic pair is seen twice, so there is nothing to overfit.
      dropout: name === "synthetic" ? 0 : recipe.dropout,
      time_share: tokens / allTokens,
    })),
    patience: recipe.patience,
    seed: plan.seed,
    minutes: plan.minutes ?? null,
    checkpoint_seconds: plan.checkpointSeconds,
  });
}

async function backboneVocabulary(
  work: string,
  pairs: readonly DraftPair[],
  goodTitles: readonly string[],
  recipe: Recipe,
  python: string,
): Promise<Vocabulary> {
  const file = join(work, "backbone-pieces.json");
  await runTrainer(python, ["pieces", recipe.backbone, file]);
  const pieces = JSON.parse(await readFile(file, "utf8"));
  await rm(file);
  const texts = pairs.flatMap(({ title, edited, body }) => [title, edited, body.prose.slice(0, 300)]);
  return chooseVocabulary(pieces, texts.concat(goodTitles), recipe.pieces);
}
