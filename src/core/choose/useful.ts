import type { Alignment, Step } from "../align/step.js";
import type { Model } from "../model.js";
import type { Context } from "../parse/context.js";
import { textOf } from "../parse/token.js";
import type { Candidate, Scored } from "../propose/candidate.js";
import { editFeatures } from "./features.js";
import { type Features, logistic, logSumExp, weigh } from "./linear.js";

/** Less likely edits are not looked for, so this much is always set aside for those that were not found. */
const leastLogProbability = Math.log(0.003);

/** Each change of wording by its place and its words. Openings are all one change, and case follows from the others. */
function changeKeys({ steps }: Alignment): string[] {
  const placeOf = (step: Step): number => steps.slice(0, steps.indexOf(step)).flatMap(({ from }) => from).length;
  const isOwnChange = ({ kind, from, to }: Step): boolean =>
    kind !== "same" && !(kind === "case" && from[0]!.start * to[0]!.start === 0);
  const changes = steps.filter(isOwnChange);
  const worded = changes.filter(({ kind }) => kind !== "punctuation");
  return (worded.length > 0 ? worded : changes).map((step) =>
    step.kind === "opening" ? step.kind : `${placeOf(step)} ${step.kind} ${textOf(step.to)}`,
  );
}

/**
 * The fixes that change something, with their features. A change's support is the log odds that the model makes it,
 * among all its fixes and leaving the title as it is.
 */
export function fixOptions(fixes: readonly Candidate[], context: Context, model: Model) {
  const keyed = fixes.map((fix) => ({ fix, keys: changeKeys(fix.alignment) }));
  const massOf = (some: typeof keyed): number =>
    logSumExp([leastLogProbability, ...some.map(({ fix }) => fix.logProbability)]);
  const supportOf = (key: string): number =>
    massOf(keyed.filter(({ keys }) => keys.includes(key))) - massOf(keyed.filter(({ keys }) => !keys.includes(key)));
  return keyed
    .filter(({ keys }) => keys.length > 0)
    .map(({ fix, keys }) => {
      const supports = keys.map(supportOf);
      const features: Features = {
        ...editFeatures(fix.alignment, context, model.editRates),
        bias: 1,
        leastSupport: Math.min(...supports),
        mostSupport: Math.max(...supports),
        logShare: fix.logProbability - massOf(keyed),
        logProbability: fix.logProbability,
      };
      return { fix, features };
    });
}

/** The fix that a reader is likeliest to find better than none, if that is likely enough. */
export function mostUseful(fixes: readonly Candidate[], context: Context, model: Model): Scored | undefined {
  const { weights, threshold } = model.manifest.usefulness;
  return fixOptions(fixes, context, model)
    .map(({ fix, features }) => ({ ...fix, score: logistic(weigh(features, weights)) }))
    .sort((a, b) => b.score - a.score)
    .find(({ score }) => score >= threshold);
}
