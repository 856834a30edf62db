import { assess } from "../../core/assess.js";
import { defaultStyle } from "../../core/house-style.js";
import type { Manifest } from "../../core/manifest.js";
import { type Model, readDrafts } from "../../core/model.js";
import { Random } from "../../core/random.js";
import type { Assessment } from "../../core/ranking/assessment.js";
import { candidateFeatures } from "../../core/ranking/candidate-features.js";
import type { Probe } from "../../core/ranking/probe.js";
import { verdictFeatures } from "../../core/ranking/verdict.js";
import { defaultWanted } from "../../core/suggest.js";
import { inBatches } from "../../node/batches.js";
import { Progress } from "../../node/files/progress.js";
import type { Pair } from "../../node/posts/questions.js";
import { toDraftPair } from "./examples.js";
import { type Choice, fitChoices } from "./fit-choices.js";
import { fitProbe, type ProbeExample } from "./fit-probe.js";

export type Weights = Pick<Manifest, "ranking" | "verdict" | "probe">;

/** The network's own opinion: rank by its probability, and edit when it finds the copy unlikely. */
export const startingWeights: Weights = { ranking: { logProbability: 1 }, verdict: { bias: -2, copySurprise: 1.5 } };

const pairLimit = 2000;
const probePairLimit = 30_000;

function changedSample(pairs: readonly Pair[], limit: number): Pair[] {
  return new Random(1).shuffled(pairs.filter(({ title, edited }) => title && title !== edited)).slice(0, limit);
}

/** Its hundreds of weights need more pairs than validation has, so it is fitted on those of training. */
export async function trainProbe(model: Model, training: readonly Pair[]): Promise<Probe | undefined> {
  const examples: ProbeExample[] = [];
  const pairs = changedSample(training, probePairLimit);
  const progress = new Progress("reading the training titles", pairs.length);
  for (const [done, pair] of pairs.entries()) {
    progress.update(done);
    const both = [pair, { ...pair, title: pair.edited }];
    const reading = await readDrafts(model, both.map(toDraftPair));
    for (const [index, assessment] of (await assess(both, undefined, defaultStyle, 0)).entries())
      examples.push({ view: reading.view(index), known: verdictFeatures(assessment), needsEdit: index === 0 });
  }
  progress.finish();
  return examples.length > 0 ? fitProbe(examples, model.manifest.probe) : model.manifest.probe;
}

/** Fits the ranking and the verdict on pairs that the network was not trained on, starting from the manifest's. */
export async function calibrate(model: Model, validation: readonly Pair[]): Promise<Weights> {
  const rankings: Choice[] = [];
  const verdicts: Choice[] = [];
  const addVerdict = (assessment: Assessment, needsEdit: boolean): void => {
    if (assessment.copyLogProbability !== undefined && !assessment.certainVerdict)
      verdicts.push({ options: [{}, verdictFeatures(assessment)], chosen: Number(needsEdit) });
  };
  for await (const batch of inBatches(changedSample(validation, pairLimit))) {
    const finals = batch.map((pair) => ({ ...pair, title: pair.edited }));
    for (const assessment of await assess(finals, model, defaultStyle, 0)) addVerdict(assessment, false);
    for (const [index, assessment] of (await assess(batch, model, defaultStyle, defaultWanted)).entries()) {
      addVerdict(assessment, true);
      const chosen = assessment.candidates.findIndex(({ title }) => title === batch[index]!.edited);
      if (chosen >= 0)
        rankings.push({
          options: assessment.candidates.map((c) => candidateFeatures(c, assessment, model.editRates)),
          chosen,
        });
    }
  }
  return {
    ranking: fitChoices(rankings, model.manifest.ranking),
    verdict: fitChoices(verdicts, model.manifest.verdict),
  };
}
