import type { Assessment, Candidate } from "./assessment.js";
import { scoreNeeded, scoresWorthShowing } from "./boldness.js";
import { candidateFeatures } from "./candidate-features.js";
import { variantKey } from "./candidates.js";
import type { EditRates } from "./edit-rates.js";
import { type Features, softmax, weigh } from "./linear.js";

const leastShare = 0.01;

export interface Ranked extends Candidate {
  score: number;
}

export interface RankOptions {
  weights: Features;
  rates?: EditRates | undefined;
  keepVariants: boolean;
  /** The verdict is to keep the title. */
  looksFine: boolean;
}

/** Best first. Merged variants are shown by the best tidy one, and pool their scores. */
export function rank(assessment: Assessment, { weights, rates, keepVariants, looksFine }: RankOptions): Ranked[] {
  const { candidates } = assessment;
  const scores = softmax(
    candidates.map((candidate) => weigh(candidateFeatures(candidate, assessment, rates), weights)),
  );
  const mass = safeShare(assessment);
  const byScore = (a: Ranked, b: Ranked): number => b.score - a.score;
  const ranked = candidates.map((candidate, index) => ({ ...candidate, score: mass * scores[index]! })).sort(byScore);
  const pooled = new Map<string, number>();
  for (const { title, score } of ranked) pooled.set(variantKey(title), (pooled.get(variantKey(title)) ?? 0) + score);
  const isSureEnough = ({ title }: Ranked): boolean => pooled.get(variantKey(title))! >= scoreNeeded(title, assessment);
  if (keepVariants) return withSureFirst(ranked, isSureEnough);

  const unshown = new Set(pooled.keys());
  const merged = ranked
    .filter(({ title, isSloppy }) => !isSloppy && unshown.delete(variantKey(title)))
    .map((candidate) => ({ ...candidate, score: pooled.get(variantKey(candidate.title))! }));
  const isWorthShowing = ({ title, score }: Ranked): boolean =>
    score >= scoresWorthShowing[looksFine ? "keep" : "edit"] ||
    !assessment.original.title.text ||
    candidates.some((other) => other.source === "rule" && variantKey(other.title) === variantKey(title));
  return withSureFirst(merged.sort(byScore), (candidate) => isSureEnough(candidate) && isWorthShowing(candidate));
}

/** Most people take the first suggestion, so a guess may follow it but not be it. With guesses alone there is no list. */
function withSureFirst(ranked: readonly Ranked[], isSureEnough: (candidate: Ranked) => boolean): Ranked[] {
  const first = ranked.find(isSureEnough);
  if (!first) return [];
  const others = ranked.filter((candidate) => candidate !== first);
  return [first, ...others.map((other) => ({ ...other, score: Math.min(other.score, first.score) }))];
}

/** How much of the model's belief in an edit lies on the safe candidates, so that a lone poor one does not score 1. */
function safeShare({ candidates, copyLogProbability }: Assessment): number {
  if (copyLogProbability === undefined) return 1;
  // A tidied title has the probability of the one that it was made from, which counts once whichever of them is safe.
  const distinct = new Set(candidates.map(({ logProbability }) => logProbability));
  const safe = [...distinct].reduce((sum, logProbability) => sum + Math.exp(logProbability), 0);
  return Math.min(1, Math.max(leastShare, safe / Math.max(1e-6, 1 - Math.exp(copyLogProbability))));
}
