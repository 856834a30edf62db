import { editorsOptions } from "../../core/choose/likeliest.js";
import type { Probe } from "../../core/choose/probe.js";
import { verdictFeatures } from "../../core/choose/verdict.js";
import { defaultStyle } from "../../core/house-style.js";
import { editorsList } from "../../core/lists.js";
import { type Manifest, unlabelledUsefulness } from "../../core/manifest.js";
import type { Model } from "../../core/model.js";
import { titleOf } from "../../core/propose/candidate.js";
import { editorsCandidates } from "../../core/propose/editors-candidates.js";
import { Random } from "../../core/random.js";
import { consult, type Opinion, type Review, reviewOf, verdictRequest } from "../../core/review.js";
import { readDrafts } from "../../core/search/reading.js";
import { inBatches } from "../../node/batches.js";
import { Progress } from "../../node/files/progress.js";
import type { Pair } from "../../node/posts/questions.js";
import { toDraftPair } from "./examples.js";
import { type Choice, fitChoices } from "./fit-choices.js";
import { fitProbe, type ProbeExample } from "./fit-probe.js";

export type Weights = Pick<Manifest, "ranking" | "usefulness" | "verdict" | "probe">;

/** The network's own opinion: rank by its probability, and edit when it finds the copy unlikely. */
export const startingWeights: Weights = {
  ranking: { logProbability: 1, none: -0.5 },
  usefulness: unlabelledUsefulness,
  verdict: { bias: -2, copySurprise: 1.5 },
};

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
    for (const [index, question] of both.entries()) {
      const known = verdictFeatures(reviewOf(question, defaultStyle));
      examples.push({ embedding: reading.pooledEmbedding(index), known, needsEdit: index === 0 });
    }
  }
  progress.finish();
  return examples.length > 0 ? fitProbe(examples, model.manifest.probe) : model.manifest.probe;
}

/** Fits the ranking and the verdict on pairs that the network was not trained on, starting from the manifest's. */
export async function calibrate(
  model: Model,
  validation: readonly Pair[],
): Promise<Pick<Weights, "ranking" | "verdict">> {
  const rankings: Choice[] = [];
  const verdicts: Choice[] = [];
  const addVerdict = (review: Review, opinion: Opinion | undefined, needsEdit: boolean): void => {
    if (opinion && review.state === "plain")
      verdicts.push({ options: [{}, verdictFeatures(review, opinion)], chosen: Number(needsEdit) });
  };
  for await (const batch of inBatches(changedSample(validation, pairLimit))) {
    const finals = batch.map((pair) => reviewOf({ ...pair, title: pair.edited }, defaultStyle));
    for (const [at, { onWritten }] of (await consult(finals, model, verdictRequest)).entries())
      addVerdict(finals[at]!, onWritten, false);
    const drafts = batch.map((pair) => reviewOf(pair, defaultStyle));
    for (const [at, { onWritten }] of (
      await consult(drafts, model, (draft) => editorsList.request(draft, model, 10))
    ).entries()) {
      const draft = drafts[at]!;
      addVerdict(draft, onWritten, true);
      if (!onWritten) continue;
      const candidates = editorsCandidates(draft, onWritten);
      const chosen = candidates.findIndex((candidate) => titleOf(candidate) === batch[at]!.edited);
      const options = editorsOptions(candidates, onWritten.copyLogProbability, draft.context, model);
      rankings.push({ options, chosen: chosen < 0 ? candidates.length : chosen });
    }
  }
  return {
    ranking: fitChoices(rankings, model.manifest.ranking),
    verdict: fitChoices(verdicts, model.manifest.verdict),
  };
}
