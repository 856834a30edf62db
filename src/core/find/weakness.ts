import { type Features, logistic, weigh } from "../choose/linear.js";
import withoutModel from "../choose/rewriting-without-model.json" with { type: "json" };
import { isFiniteVerb } from "../lexicon/english.js";
import type { Rewriting } from "../manifest.js";
import type { Model } from "../model.js";
import type { IssueForm } from "../parse/issue.js";
import { isImperative, isNegated, opensQuestion } from "../parse/sentence.js";
import { isAmong, isSmallWord, type Title } from "../parse/token.js";
import type { Opinion, Review } from "../review.js";
import { wordSet } from "../text/words.js";
import { informationIn, isTroubleWord, specificTokens } from "./specific.js";

/** They point at something that only the body shows. */
export const pointers = wordSet("this that these those it its them my me here there above below following same such");

export interface Weakness {
  /** The log odds that the title needs new content. */
  logOdds: number;
  level: "specific" | "middling" | "vague";
}

export function rewritingOf(model: Model | undefined): Rewriting {
  return model?.manifest.rewriting ?? withoutModel;
}

export function weaknessFeatures({ mended: { title }, context, errorLine }: Review, opinion?: Opinion): Features {
  const { tokens } = title;
  const specific = specificTokens(title);
  const plain = specific.filter(({ technology }) => !technology);
  const hasMessage = tokens.some(({ literal }) => literal === "message" || literal === "quotation");
  const namesTrouble = tokens.some(isTroubleWord);
  const { probed = 0, rewriteProbed = 0 } = opinion ?? {};
  return {
    bias: 1,
    logInformation: Math.log1p(informationIn(specific)),
    logPlainWords: Math.log1p(plain.length),
    fewPlainWords: Number(plain.length <= 2),
    logSmallWords: Math.log1p(tokens.filter(isSmallWord).length),
    namesTechnology: Number(specific.length > plain.length),
    hasCode: Number(tokens.some(({ kind }) => kind === "code")),
    hasMessage: Number(hasMessage),
    namesTrouble: Number(namesTrouble && !hasMessage),
    endsInTrouble: Number(isTroubleWord(tokens.findLast(({ kind }) => kind !== "mark"))),
    lacksError: Number(errorLine !== undefined && !hasMessage),
    hasNegator: Number(isNegated(title)),
    hasVerb: Number(tokens.some(({ lower }) => isFiniteVerb(lower))),
    asks: Number(opensQuestion(tokens)),
    isImperative: Number(isImperative(tokens)),
    points: Number(tokens.some((token) => isAmong(token, pointers))),
    absentFromBody: context.body.prose
      ? plain.filter(({ lower }) => !context.words.has(lower)).length / (plain.length + 1)
      : 0,
    probed,
    rewriteProbed,
  };
}

/** A tracker gives a title much of its context, so maintainers accept terser ones than a Q&A site's editors do. */
const vagueIssueFrom = 0.94;

/** Two words will do if they order a thing done ("Support RTL"), quote an error, or follow a path or a scope. */
function isVagueIssue({ text, tokens }: Title, { prefix, lowerCase }: IssueForm, chance: number): boolean {
  const words = text.split(/\s+/).length;
  const isPlaced = isImperative(tokens) || lowerCase === "all" || /[/(]/.test(prefix);
  if (words > 1 && (isPlaced || tokens.some(({ literal }) => literal === "message" || literal === "quotation")))
    return false;
  return words <= 2 || chance >= vagueIssueFrom;
}

export function weaknessOf(review: Review, opinion: Opinion | undefined, model: Model | undefined): Weakness {
  const { weakness, thresholds } = rewritingOf(opinion && model);
  const logOdds = weigh(weaknessFeatures(review, opinion), weakness);
  if (review.state !== "plain") return { logOdds, level: review.state === "vague" ? "vague" : "specific" };
  const chance = logistic(logOdds);
  const { issue } = review.context;
  if (issue) return { logOdds, level: isVagueIssue(review.mended.title, issue, chance) ? "vague" : "specific" };
  return {
    logOdds,
    level: chance >= thresholds.vague ? "vague" : chance >= thresholds.middling ? "middling" : "specific",
  };
}
