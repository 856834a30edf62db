import type { Assessment, Candidate } from "./assessment.js";
import { candidateFeatures } from "./candidate-features.js";
import { type Features, softmax, weigh } from "./linear.js";

export interface Ranked extends Candidate {
  score: number;
}

/** Titles with one key differ only in case, spacing or end punctuation. */
export function variantKey(title: string): string {
  return title
    .toLowerCase()
    .replace(/\s+/g, "")
    .replace(/[.?!]+$/, "");
}

/** Best first. Merged variants are shown by the best tidy one, and pool their scores. */
export function rank(assessment: Assessment, weights: Features, keepVariants: boolean): Ranked[] {
  const { candidates } = assessment;
  const scores = softmax(candidates.map((candidate) => weigh(candidateFeatures(candidate, assessment), weights)));
  const byScore = (a: Ranked, b: Ranked): number => b.score - a.score;
  const ranked = candidates.map((candidate, index) => ({ ...candidate, score: scores[index]! })).sort(byScore);
  if (keepVariants) return ranked;

  const pooled = new Map<string, number>();
  for (const { title, score } of ranked) pooled.set(variantKey(title), (pooled.get(variantKey(title)) ?? 0) + score);
  return ranked
    .filter(({ isSloppy }) => !isSloppy)
    .flatMap((candidate) => {
      const score = pooled.get(variantKey(candidate.title));
      pooled.delete(variantKey(candidate.title));
      return score === undefined ? [] : { ...candidate, score };
    })
    .sort(byScore);
}
