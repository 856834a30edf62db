import { editorsOptions } from "../../core/choose/likeliest.js";
import { verdictFeatures } from "../../core/choose/verdict.js";
import { defaultStyle } from "../../core/house-style.js";
import { editorsList } from "../../core/lists.js";
import { type Manifest, unlabelledUsefulness } from "../../core/manifest.js";
import type { Model } from "../../core/model.js";
import { titleOf } from "../../core/propose/candidate.js";
import { editorsCandidates } from "../../core/propose/editors-candidates.js";
import { Random } from "../../core/random.js";
import { consult, type Opinion, type Review, reviewOf, verdictRequest } from "../../core/review.js";
import { inBatches } from "../../node/batches.js";
import { Progress } from "../../node/files/progress.js";
import type { Pair } from "../../node/posts/questions.js";
import { type Choice, fitChoices } from "./fit-choices.js";

export type Weights = Pick<Manifest, "ranking" | "usefulness" | "verdict">;

/** The network's own opinion: rank by its probability, and edit when it finds the copy unlikely. */
export const startingWeights: Weights = {
  ranking: { logProbability: 1, none: -0.5 },
  usefulness: unlabelledUsefulness,
  verdict: { bias: -2, copySurprise: 1.5 },
};

const pairLimit = 2000;
/** So many are read however little time is left. */
const fewestPairs = 100;

/** Fits the ranking and the verdict on pairs that the network was not trained on, starting from the manifest's. */
export async function calibrate(
  model: Model,
  validation: readonly Pair[],
  minutes: number | null = null,
): Promise<Pick<Weights, "ranking" | "verdict">> {
  const rankings: Choice[] = [];
  const verdicts: Choice[] = [];
  const addVerdict = (review: Review, opinion: Opinion | undefined, needsEdit: boolean): void => {
    if (opinion && review.state === "plain")
      verdicts.push({ options: [{}, verdictFeatures(review, opinion)], chosen: Number(needsEdit) });
  };
  const pairs = new Random(1)
    .shuffled(validation.filter(({ title, edited }) => title && title !== edited))
    .slice(0, pairLimit);
  const deadline = performance.now() + 60_000 * (minutes ?? Number.POSITIVE_INFINITY);
  const progress = new Progress("reading the validation pairs", pairs.length);
  let done = 0;
  for await (const batch of inBatches(pairs)) {
    if (done >= fewestPairs && performance.now() > deadline) break;
    progress.update(done);
    done += batch.length;
    const finals = batch.map((pair) => reviewOf({ ...pair, title: pair.edited }, defaultStyle));
    for (const [at, { onWritten }] of (await consult(finals, model, verdictRequest)).entries())
      addVerdict(finals[at]!, onWritten, false);
    const drafts = batch.map((pair) => reviewOf(pair, defaultStyle));
    for (const [at, { onWritten, forList }] of (
      await consult(drafts, model, (draft) => editorsList.request(draft, model, 10))
    ).entries()) {
      const draft = drafts[at]!;
      addVerdict(draft, onWritten, true);
      if (!forList) continue;
      const candidates = editorsCandidates(draft, forList);
      const chosen = candidates.findIndex((candidate) => titleOf(candidate) === batch[at]!.edited);
      const options = editorsOptions(candidates, forList.copyLogProbability, draft.context, model);
      rankings.push({ options, chosen: chosen < 0 ? candidates.length : chosen });
    }
  }
  progress.finish();
  return {
    ranking: fitChoices(rankings, model.manifest.ranking),
    verdict: fitChoices(verdicts, model.manifest.verdict),
  };
}
