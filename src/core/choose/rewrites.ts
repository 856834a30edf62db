import { align } from "../align/align.js";
import { specificStems } from "../find/specific.js";
import type { Weakness } from "../find/weakness.js";
import type { Rewriting } from "../manifest.js";
import type { Scored } from "../propose/candidate.js";
import type { Rewrites } from "../propose/rewrites.js";
import type { Review } from "../review.js";
import { faithfulness } from "./faithfulness.js";
import { type Features, logistic, softmax, weigh } from "./linear.js";
import { coverage, rewriteFeatures } from "./rewrite-features.js";

/** A rewrite that has no more than this share of its subjects to itself says what an earlier one said. */
const leastOwnShare = 0.34;

export function usefulnessFeatures(
  rewrites: Rewrites,
  review: Review,
  { logOdds }: Pick<Weakness, "logOdds">,
): Features[] {
  const options = rewriteFeatures(rewrites, review).map((features) => ({ ...features, weakness: logOdds }));
  if (!review.context.issue) return options;
  const titles = rewrites.candidates.map(({ title }) => title);
  return faithfulness(titles, review.context).map((faithful, at) => {
    const features = { ...options[at], ...faithful };
    // The reporter's own line is seldom false and often beside the point, so it has weights of its own too.
    const ofOwn = rewrites.candidates[at]!.own ? Object.entries(features) : [];
    return { ...features, ...Object.fromEntries(ofOwn.map(([name, value]) => [`own:${name}`, value])) };
  });
}

/**
 * Rewrites that differ in substance, best first. The score is the chance that a reader prefers one to the title. With
 * no title to beat, and for a question, it is the share of the belief that an editor would write it.
 */
export function rankedRewrites(rewrites: Rewrites, review: Review, weakness: Weakness, weights: Rewriting): Scored[] {
  const options = usefulnessFeatures(rewrites, review, weakness);
  const forIssue = review.context.issue && weights.issueUsefulness;
  const scores =
    review.written.text === "" && !forIssue
      ? softmax(options.map((features) => weigh(features, weights.writing)))
      : options.map((features) => logistic(weigh(features, forIssue ?? weights.usefulness)));
  const ranked = rewrites.candidates
    .map(({ title, own }, at) => ({ title, own, score: scores[at]!, stems: specificStems(title) }))
    .sort((a, b) => b.score - a.score);
  // An asker who asks outright about the one thing that a vague title names has written its title.
  const subject = specificStems(review.mended.title);
  const asked = ranked.find(
    ({ own, stems }) =>
      review.state === "vague" && own?.form === "question" && coverage(subject, stems) === 1 && stems.size > 2,
  );
  const distinct = asked ? [asked] : [];
  for (const one of ranked) {
    if (distinct.every(({ stems }) => 1 - coverage(one.stems, stems) > leastOwnShare)) distinct.push(one);
  }
  return distinct.map(({ title, own, score }) => ({
    alignment: align(review.written, title),
    source: own ? "rule" : "model",
    score,
    origin: own?.form ?? "body",
  }));
}
