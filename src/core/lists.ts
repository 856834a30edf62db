import { align } from "./align/align.js";
import { damageChecks, failedCheck } from "./check/damage.js";
import { fixChecks } from "./check/fix.js";
import { likeliest } from "./choose/likeliest.js";
import { mostUseful } from "./choose/useful.js";
import type { Model } from "./model.js";
import type { Context } from "./parse/context.js";
import type { Title } from "./parse/token.js";
import type { Scored } from "./propose/candidate.js";
import { editorsCandidates } from "./propose/editors-candidates.js";
import { fixesOf } from "./propose/fixes.js";
import { type Opinion, opinionsOn, type Request, type Review } from "./review.js";

/** A kind of list: what it asks the model for, and how it chooses from the answer. */
export interface List {
  request(review: Review, model: Model, count: number): Request;
  choose(review: Review, opinion: Opinion, model: Model): Scored[] | Promise<Scored[]>;
}

export function rulesFix({ written, mended, context }: Review): Scored[] {
  const alignment = align(written, mended.title);
  const isOffered = mended.applied.length > 0 && !failedCheck(damageChecks, alignment, context);
  return isOffered ? [{ alignment, source: "rule", score: 1 }] : [];
}

const fixRequest = (title: Title, context: Context, { manifest: { text, usefulness } }: Model): Request => ({
  context,
  seeds: [title.text],
  inputTokens: text.fixTokens ?? text.inputTokens,
  ...(usefulness.onlySlight ? { wanted: 4, reach: 3.5, onlySlight: true } : { wanted: 10, reach: 5 }),
});
/** The model mends one slip at a time, as editors do, so it reads its own fix again. */
const readingsAtMost = 3;

/** One finished fix, or none. Any other would say the same. */
export const listForPeople: List = {
  request: ({ written, mended, context }, model) =>
    fixRequest(model.manifest.text.rulesFirst ? mended.title : written, context, model),
  async choose(review, opinion, model) {
    const { written, mended, context } = review;
    let [title, outputs, score] = [mended.title, opinion.outputs, 1];
    for (let reading = 1; ; reading++) {
      const fix = mostUseful(fixesOf(title, outputs, context), context, model);
      // Each reading is checked against the one before, and together they must still be a fix.
      if (!fix || failedCheck(fixChecks, align(mended.title, fix.alignment.after), context)) break;
      [title, score] = [fix.alignment.after, Math.min(score, fix.score)];
      if (reading === readingsAtMost) break;
      const request = fixRequest(title, context, model);
      outputs = (await opinionsOn([request], model)).get(request)!.outputs;
    }
    if (title.text === mended.title.text || title.text === written.text) return rulesFix(review);
    return [{ alignment: align(written, title), source: "model", score }];
  },
};

/** What editors would write, likeliest first, for comparison with the paper. */
export const editorsList: List = {
  request: ({ written, mended, context }, model, count) => ({
    context,
    seeds: [written.text, mended.title.text].filter(Boolean),
    inputTokens: model.manifest.text.inputTokens,
    wanted: 4 + Math.max(10, count),
    reach: 9,
  }),
  choose: (review, opinion, model) =>
    likeliest(editorsCandidates(review, opinion), opinion.copyLogProbability, review.context, model),
};
