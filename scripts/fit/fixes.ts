import type { Features } from "../../src/core/choose/linear.js";
import { fixOptions } from "../../src/core/choose/useful.js";
import { listForPeople } from "../../src/core/lists.js";
import type { Model } from "../../src/core/model.js";
import { titleOf } from "../../src/core/propose/candidate.js";
import { fixesOf } from "../../src/core/propose/fixes.js";
import { opinionsOn } from "../../src/core/review.js";
import { type Choice, fitChoices } from "../../src/research/train/fit-choices.js";
import { labelledQuestions } from "./labels.js";

/** How much a label counts against offering a fix, and for it. */
const counts: Record<string, number[]> = { better: [0, 1], same: [1, 0], worse: [3, 0] };

export async function fitFixes(model: Model, data: string): Promise<Features> {
  const choices: Choice[] = [];
  for await (const { review, labelOf } of labelledQuestions("fixes", data)) {
    const request = listForPeople.request(review, model, 1);
    const { outputs } = (await opinionsOn([request], model)).get(request)!;
    const fixes = fixesOf(review.mended.title, outputs, review.context);
    for (const { fix, features } of fixOptions(fixes, review.context, model)) {
      const chosen = counts[labelOf(titleOf(fix)) ?? ""];
      if (chosen) choices.push({ options: [{}, features], chosen });
    }
  }
  return fitChoices(choices, {}, 2);
}
