import { assess } from "../core/assess.js";
import { defaultStyle } from "../core/house-style.js";
import type { Manifest } from "../core/manifest.js";
import type { Model } from "../core/model.js";
import { Random } from "../core/random.js";
import type { Assessment } from "../core/ranking/assessment.js";
import { candidateFeatures } from "../core/ranking/candidate-features.js";
import { verdictFeatures } from "../core/ranking/verdict.js";
import { defaultWanted } from "../core/suggest.js";
import type { Pair } from "../dataset/questions.js";
import { inBatches } from "../node/batches.js";
import { type Choice, fitChoices } from "./fit-choices.js";

export type Weights = Pick<Manifest, "ranking" | "verdict">;

/** The network's own opinion: rank by its probability, and edit when it finds the copy unlikely. */
export const startingWeights: Weights = { ranking: { logProbability: 1 }, verdict: { bias: -2, copySurprise: 1.5 } };

const pairLimit = 2000;

/** Fits the ranking and the verdict on pairs that the network was not trained on, starting from the manifest's. */
export async function calibrate(model: Model, validation: readonly Pair[]): Promise<Weights> {
  const pairs = new Random(1).shuffled(validation).slice(0, pairLimit);
  const rankings: Choice[] = [];
  const verdicts: Choice[] = [];
  const addVerdict = (assessment: Assessment, needsEdit: boolean): void => {
    if (assessment.copyLogProbability !== undefined && !assessment.certainVerdict)
      verdicts.push({ options: [{}, verdictFeatures(assessment)], chosen: Number(needsEdit) });
  };
  for await (const batch of inBatches(pairs.filter(({ title, edited }) => title && title !== edited))) {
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
