import { logistic } from "./choose/linear.js";
import { rankedRewrites } from "./choose/rewrites.js";
import { rewritingOf, type Weakness } from "./find/weakness.js";
import type { Model } from "./model.js";
import type { Scored } from "./propose/candidate.js";
import { rewritesOf } from "./propose/rewrites.js";
import type { Review } from "./review.js";

/** However poor they look, this many are given when there is no title, or rewrites were asked for. */
const rewritesOnRequest = 3;
/** Below this usefulness an issue's best rewrite too often misstates it, and may be posted with nobody to read it first. */
const offerForIssue = 0.3;

/** A middling title's rewrite hardly ever scores higher, so none is written that would have to. */
const highScore = 0.87;

/** The fixes, and before or after them the rewrites that the title's weakness calls for. */
export async function withRewrites(
  fixes: Scored[],
  review: Review,
  weakness: Weakness,
  model: Model | undefined,
  rewrite: boolean,
): Promise<Scored[]> {
  const { issue } = review.context;
  const isAsked = rewrite || review.written.text === "";
  const weights = rewritingOf(model);
  const { offer, offerForVague, lead } = weights.thresholds;
  const mayLead = (score: number): boolean =>
    isAsked || weakness.level === "vague" || logistic(weakness.logOdds) * score >= lead;
  // One that may not lead is not shown alone either, or titles with no fault would get guesses.
  const isWanted = isAsked || (weakness.level !== "specific" && (fixes.length > 0 || mayLead(highScore)));
  if (!isWanted || review.state === "foreign") return fixes;

  const ranked = rankedRewrites(await rewritesOf(review, model), review, weakness, weights);
  // A title that says nothing is beaten by any that passes the checks, and is not worth mending.
  const saysNothing = review.state === "vague";
  const firstNeeds = issue ? offerForIssue : saysNothing ? 0 : weakness.level === "vague" ? offerForVague : offer;
  const given = rewrite || (isAsked && !issue) ? rewritesOnRequest : 0;
  const rewrites = ranked.filter(({ score }, rank) => rank < given || score >= (rank === 0 ? firstNeeds : offer));
  if (rewrites[0] && mayLead(rewrites[0].score)) return saysNothing ? rewrites : [...rewrites, ...fixes];
  return fixes.length > 0 ? [...fixes, ...rewrites] : [];
}
