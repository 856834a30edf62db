import type { Answer, Judgement, SuggestOptions } from "../../core/answer.js";
import { houseStyle } from "../../core/house-style.js";
import type { Model } from "../../core/model.js";
import type { Question } from "../../core/question.js";
import type { Settings } from "../../core/settings.js";
import { judge, suggest } from "../../core/suggest.js";

/** Answers checked questions: in the page with the rules alone, or in the worker with the model. */
export interface Answerer {
  suggest(question: Question, options: SuggestOptions | undefined): Promise<Answer>;
  judge(question: Question): Promise<Judgement>;
}

export function answererOf(settings: Settings, model?: Model): Answerer {
  const style = houseStyle(settings);
  return {
    suggest: async (question, options) => (await suggest([question], model, style, options))[0]!,
    judge: async (question) => (await judge([question], model, style))[0]!,
  };
}
