import { weigh } from "../../src/core/choose/linear.js";
import { rewriteFeatures } from "../../src/core/choose/rewrite-features.js";
import { usefulnessFeatures } from "../../src/core/choose/rewrites.js";
import { rewritingOf, weaknessFeatures } from "../../src/core/find/weakness.js";
import { defaultStyle } from "../../src/core/house-style.js";
import type { Rewriting } from "../../src/core/manifest.js";
import type { Model } from "../../src/core/model.js";
import { rewritesOf } from "../../src/core/propose/rewrites.js";
import { consult, type Review, reviewOf, verdictRequest } from "../../src/core/review.js";
import { overlap } from "../../src/core/text/diff.js";
import { plainWords } from "../../src/core/text/words.js";
import type { Pair } from "../../src/node/posts/questions.js";
import { type Choice, fitChoices } from "../../src/research/train/fit-choices.js";
import { labelledQuestions } from "./labels.js";

/** How much a label counts against, and for. */
const weaknessCounts: Record<string, number[]> = { specific: [1, 0], middling: [0.3, 0.7], vague: [0, 1] };
const rewriteCounts: Record<string, number[]> = { better: [0, 1], same: [1, 0], worse: [1.5, 0], misstates: [3, 0] };

/** With no model, the weights for the asker's own words. */
export async function fitRewrites(
  model: Model | undefined,
  data: string,
): Promise<Pick<Rewriting, "weakness" | "usefulness">> {
  const featuresOf = async (review: Review) =>
    weaknessFeatures(review, (await consult([review], model, verdictRequest))[0]!.onWritten);
  const titles: Choice[] = [];
  for await (const { review, labelOf } of labelledQuestions("weakness", data))
    titles.push({ options: [{}, await featuresOf(review)], chosen: weaknessCounts[labelOf()!]! });
  const weakness = fitChoices(titles, {}, 2);

  const choices: Choice[] = [];
  for await (const { review, labelOf } of labelledQuestions("rewrites", data)) {
    const rewrites = await rewritesOf(review, model);
    const options = usefulnessFeatures(rewrites, review, { logOdds: weigh(await featuresOf(review), weakness) });
    for (const [at, { title }] of rewrites.candidates.entries()) {
      const chosen = rewriteCounts[labelOf(title.text) ?? ""];
      if (chosen) choices.push({ options: [{}, options[at]!], chosen });
    }
  }
  return { weakness, usefulness: fitChoices(choices, {}, 2) };
}

const issueCounts: Record<string, number[]> = { good: [0, 1], weak: [0.6, 0.4], misstates: [4, 0] };

/** The labels are for no title. With one, keeping its words counts as it does for a question, and little else does. */
export async function fitIssues(model: Model | undefined, data: string): Promise<Pick<Rewriting, "issueUsefulness">> {
  const choices: Choice[] = [];
  for await (const { review, labelOf } of labelledQuestions("issues", data)) {
    const rewrites = await rewritesOf(review, model);
    const options = usefulnessFeatures(rewrites, review, { logOdds: 0 });
    for (const [at, { title }] of rewrites.candidates.entries()) {
      const chosen = issueCounts[labelOf(title.text) ?? ""];
      if (chosen) choices.push({ options: [{}, options[at]!], chosen });
    }
  }
  const unseen = { weakness: 0, logAdded: 0, logLost: 0, titlePerWord: 0, rewritePerWord: 0, isJoined: -1 };
  return { issueUsefulness: fitChoices(choices, { ...rewritingOf(model).usefulness, ...unseen }, 8) };
}

/** With the title blanked, each candidate counts as chosen by the square of its ROUGE-L against the editor's title. */
export async function fitWriting(model: Model | undefined, pairs: readonly Pair[]): Promise<Rewriting["writing"]> {
  const choices: Choice[] = [];
  for (const pair of new Map(pairs.map((one) => [one.edited, one])).values()) {
    const review = reviewOf({ ...pair, title: "" }, defaultStyle);
    const rewrites = await rewritesOf(review, model);
    const chosen = rewrites.candidates.map(
      ({ title }) => overlap(plainWords(title.text), plainWords(pair.edited)) ** 2,
    );
    if (chosen.length > 1) choices.push({ options: rewriteFeatures(rewrites, review), chosen });
  }
  return fitChoices(choices, {}, 2);
}
