import type { Answer, Judgement, Suggestion, SuggestOptions } from "./answer.js";
import { assess } from "./assess.js";
import { editsBetween } from "./edits/classify.js";
import { reasonsFor, summaryOf } from "./edits/explain.js";
import { RetitleError } from "./errors.js";
import type { HouseStyle } from "./house-style.js";
import type { Model } from "./model.js";
import type { Question } from "./question.js";
import type { Assessment } from "./ranking/assessment.js";
import { type Ranked, rank } from "./ranking/rank.js";
import { editProbability } from "./ranking/verdict.js";

export const maxSuggestions = 20;

/** The search looks for this many distinct titles, so that the ranking has more than five to choose from. */
export const defaultWanted = 7;

/** Answers a batch of checked questions, in order. Without a model, the rules answer alone. */
export async function suggest(
  questions: readonly Question[],
  model: Model | undefined,
  style: HouseStyle,
  { count = 5, keepVariants = false }: SuggestOptions = {},
): Promise<Answer[]> {
  if (!Number.isInteger(count) || count < 1 || count > maxSuggestions) {
    throw new RetitleError(`"count" must be a whole number from 1 to ${maxSuggestions}`);
  }
  const assessments = await assess(questions, model, style, Math.max(defaultWanted, count));
  return assessments.map((assessment, index) => {
    const judged = judgement(questions[index]!.title, assessment, model);
    const ranked = rank(assessment, {
      weights: model?.manifest.ranking ?? {},
      rates: model?.editRates,
      keepVariants,
      looksFine: judged.verdict === "keep",
    });
    return { ...judged, suggestions: ranked.slice(0, count).map((candidate) => explained(candidate, assessment)) };
  });
}

/** The verdicts alone, which need no search. */
export async function judge(
  questions: readonly Question[],
  model: Model | undefined,
  style: HouseStyle,
): Promise<Judgement[]> {
  const assessments = await assess(questions, model, style, 0);
  return assessments.map((assessment, index) => judgement(questions[index]!.title, assessment, model));
}

function judgement(title: string, assessment: Assessment, model: Model | undefined): Judgement {
  const probability = rounded(editProbability(assessment, model?.manifest.verdict ?? {}));
  return { title, verdict: probability >= 0.5 ? "edit" : "keep", editProbability: probability };
}

function explained({ title, score, source }: Ranked, { written, ruled }: Assessment): Suggestion {
  const edits = editsBetween(written, title);
  const reasons = source === "rule" ? ruled.applied.map(({ reason }) => reason) : reasonsFor(edits);
  return { title, score: rounded(score), source, edits, reasons, summary: summaryOf(reasons) };
}

function rounded(share: number): number {
  return Math.round(share * 1e4) / 1e4;
}
