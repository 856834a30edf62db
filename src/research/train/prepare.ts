import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { countEdits, type EditCounts } from "../../core/choose/edit-rates.js";
import { RetitleError } from "../../core/errors.js";
import { editCountsFile, runtimeFiles } from "../../core/manifest.js";
import { Random } from "../../core/random.js";
import { Tokenizer } from "../../core/text/tokenizer.js";
import { jsonLines, writeAtomically } from "../../node/files/atomic.js";
import { readModelJson, readPieces } from "../../node/model-folder.js";
import { syntheticPairs } from "../dataset/synthetic.js";
import { runTrainer, type Trainer } from "../python.js";
import type { TrainOptions } from "./course.js";
import { type DraftPair, toDraftPair, toExample, variedExamples, withEditSize } from "./examples.js";
import type { Recipe } from "./presets.js";
import type { TrainingData } from "./training-data.js";
import { chooseVocabulary, tokenizerFile, type Vocabulary } from "./vocabulary.js";

interface Phase {
  name: string;
  files: string[];
  tokens: number;
}

/** Fills the work folder with the vocabulary and the examples, and gives their fields of the trainer's job. */
export async function prepareJob(
  work: string,
  data: TrainingData,
  recipe: Recipe,
  options: TrainOptions,
): Promise<object> {
  const { from, seed } = options;
  const pairs = data.train.map(withEditSize);
  const vocabulary = from
    ? { pieces: await readPieces(from), rows: [] }
    : await backboneVocabulary(work, pairs, data.goodTitles, recipe, options);
  await writeAtomically(join(work, runtimeFiles.tokenizer), tokenizerFile(vocabulary.pieces));
  const hasCounts = from && existsSync(join(from, editCountsFile));
  const earlierCounts = hasCounts ? ((await readModelJson(from, editCountsFile)) as EditCounts) : undefined;
  await writeAtomically(join(work, editCountsFile), JSON.stringify(countEdits(data.train, earlierCounts)));
  const tokenizer = new Tokenizer(await readPieces(work));
  const random = new Random(seed);

  const synthetic: DraftPair[] = [];
  for (const pair of recipe.syntheticPairs > 0 ? syntheticPairs(data.train, data.goodTitles, random) : []) {
    if (synthetic.push(toDraftPair(pair)) >= recipe.syntheticPairs) break;
  }
  if (data.goodTitles.length > 0) process.stderr.write(`made ${synthetic.length} synthetic pairs\n`);
  const isPretrained = synthetic.length > 0;
  const largeEdits = isPretrained ? recipe.largeEdits : 1;

  // The loss that chooses the weights is taken on the kind of edit that the last phase trains for.
  const heldOut = data.valid.map(withEditSize);
  const small = heldOut.filter(({ isLarge }) => !isLarge);
  const valid = (largeEdits < 1 && small.length > 0 ? small : heldOut).flatMap((pair) =>
    toExample(pair, tokenizer, recipe),
  );
  if (valid.length === 0) throw new RetitleError(`no validation title fits in ${recipe.outputTokens} tokens`);
  await writeAtomically(join(work, "valid.jsonl"), jsonLines(valid));

  async function writePhase(name: string, epochs: number, source: readonly DraftPair[], share: number): Promise<Phase> {
    const phase: Phase = { name, files: [], tokens: 0 };
    for (let epoch = 1; epoch <= epochs; epoch++) {
      const examples = [...variedExamples(source, tokenizer, recipe, random, share)];
      if (examples.length === 0)
        throw new RetitleError(`no pair has a title that fits in ${recipe.outputTokens} tokens`);
      phase.files.push(`${name}-${epoch}.jsonl`);
      phase.tokens += examples.reduce((sum, { source, target }) => sum + source.length + 2 * target.length, 0);
      await writeAtomically(join(work, phase.files.at(-1)!), jsonLines(examples));
    }
    return phase;
  }

  // Synthetic pairs have no body. Without real ones among them, the model unlearns reading it.
  const pretraining = isPretrained ? [await writePhase("pretraining", 1, [...synthetic, ...pairs], 1)] : [];
  const tuning = await writePhase("real", recipe.epochs, pairs, largeEdits);
  const { batchSize, learningRate, dropout } = recipe;
  const phases = [
    // Its examples are short, and none is seen twice, so there is nothing to overfit.
    ...pretraining.map((phase) => ({ ...phase, batch_size: 2 * batchSize, learning_rate: learningRate, dropout: 0 })),
    { ...tuning, batch_size: batchSize, learning_rate: learningRate / (isPretrained ? 2 : 1), dropout },
  ];
  const allTokens = phases.reduce((sum, { tokens }) => sum + tokens, 0);

  return {
    backbone: recipe.backbone,
    rows: vocabulary.rows,
    from_model: from ? resolve(from) : null,
    feed_forward_units: recipe.feedForwardUnits,
    phases: phases.map(({ tokens, ...phase }) => ({ ...phase, time_share: tokens / allTokens })),
  };
}

async function backboneVocabulary(
  work: string,
  pairs: readonly DraftPair[],
  goodTitles: readonly string[],
  recipe: Recipe,
  trainer: Trainer,
): Promise<Vocabulary> {
  const file = join(work, "backbone-pieces.json");
  await runTrainer(trainer, ["pieces", recipe.backbone, file]);
  const pieces = JSON.parse(await readFile(file, "utf8"));
  await rm(file);
  const texts = pairs.flatMap(({ title, edited, body }) => [title, edited, body.prose.slice(0, 300)]);
  return chooseVocabulary(pieces, texts.concat(goodTitles), recipe.pieces);
}
