import type { Model } from "../model.js";
import type { Context } from "../parse/context.js";
import type { Candidate, Scored } from "../propose/candidate.js";
import { editFeatures } from "./features.js";
import { type Features, softmax, weigh } from "./linear.js";

/** The features of each candidate, and last of the option that the editor writes none of them. */
export function editorsOptions(
  candidates: readonly Candidate[],
  copyLogProbability: number,
  context: Context,
  { editRates }: Model,
): Features[] {
  const edited = Math.log(Math.max(1e-6, 1 - Math.exp(copyLogProbability)));
  const options = candidates.map(({ alignment, source, logProbability }) => ({
    ...editFeatures(alignment, context, editRates),
    logProbability: logProbability - edited,
    fromRules: Number(source === "rule"),
  }));
  return [...options, { none: 1 }];
}

/** What an editor would write, likeliest first. */
export function likeliest(
  candidates: readonly Candidate[],
  copyLogProbability: number,
  context: Context,
  model: Model,
): Scored[] {
  const options = editorsOptions(candidates, copyLogProbability, context, model);
  const scores = softmax(options.map((features) => weigh(features, model.manifest.ranking)));
  return candidates.map((candidate, at) => ({ ...candidate, score: scores[at]! })).sort((a, b) => b.score - a.score);
}
