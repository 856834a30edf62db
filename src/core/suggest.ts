import type { Answer, Judgement, Suggestion, SuggestOptions } from "./answer.js";
import { editProbability } from "./choose/verdict.js";
import { RetitleError } from "./errors.js";
import { editsOf } from "./explain/edits.js";
import { reasonsFor, summaryOf } from "./explain/reasons.js";
import type { HouseStyle } from "./house-style.js";
import { editorsList, listForPeople, rulesFix, writtenList } from "./lists.js";
import type { Model } from "./model.js";
import type { Scored } from "./propose/candidate.js";
import type { Question } from "./question.js";
import { consult, type Opinion, type Review, reviewOf, verdictRequest } from "./review.js";
import { readDrafts } from "./search/reading.js";

export const maxSuggestions = 20;
/** For a title written from the body, per suggestion wanted. The rest are variants or fail a check. */
const beamsPerSuggestion = 2;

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
  const list = keepVariants ? editorsList : listForPeople;
  const reviews = questions.map((question) => reviewOf(question, style));
  const opinions = await consult(reviews, model, (review) => list.request(review, model!, count));
  const answers: Answer[] = [];
  for (const [at, review] of reviews.entries()) {
    const { onWritten, forList } = opinions[at]!;
    const fromBody = model && isWrittenAnew(review) ? await writeTitles(review, model, count) : [];
    const chosen =
      fromBody.length > 0 ? fromBody : forList ? await list.choose(review, forList, model!) : rulesFix(review);
    const suggestions = chosen.slice(0, count).map((one) => explained(one, fromBody.length > 0));
    answers.push({ ...judgement(questions[at]!.title, review, onWritten, model), suggestions });
  }
  return answers;
}

/** The verdicts alone, which need no search. */
export async function judge(
  questions: readonly Question[],
  model: Model | undefined,
  style: HouseStyle,
): Promise<Judgement[]> {
  const reviews = questions.map((question) => reviewOf(question, style));
  const opinions = await consult(reviews, model, verdictRequest);
  return reviews.map((review, at) => judgement(questions[at]!.title, review, opinions[at]!.onWritten, model));
}

/** A title that says nothing is as good as none. */
function isWrittenAnew({ state, context }: Review): boolean {
  return state === "vague" && context.body.prose !== "";
}

async function writeTitles(review: Review, model: Model, count: number): Promise<Scored[]> {
  const { language, body } = review.context;
  const reading = await readDrafts(model, [{ title: "", language, body }]);
  return writtenList(review, (await reading.write(beamsPerSuggestion * Math.max(5, count)))[0]!);
}

function judgement(title: string, review: Review, opinion: Opinion | undefined, model: Model | undefined): Judgement {
  const probability = rounded(editProbability(review, opinion, model?.manifest.verdict ?? {}));
  return { title, verdict: probability >= 0.5 ? "edit" : "keep", editProbability: probability };
}

function explained({ alignment, score, source }: Scored, isFromBody: boolean): Suggestion {
  const { before, after } = alignment;
  const edits = isFromBody ? [{ kind: "rewrite" as const, from: before.text, to: after.text }] : editsOf(alignment);
  const rewriting = isFromBody ? "Wrote a specific title from the body" : "Rewrote the title";
  const reasons = edits[0]?.kind === "rewrite" ? [rewriting] : reasonsFor(alignment);
  return { title: after.text, score: rounded(score), source, edits, reasons, summary: summaryOf(reasons) };
}

function rounded(share: number): number {
  return Math.round(share * 1e4) / 1e4;
}
