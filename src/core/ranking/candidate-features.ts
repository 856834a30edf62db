import { holdsWhole } from "../guards/guard.js";
import { isProseWord } from "../lexicon/english.js";
import { applyRules } from "../rules/apply-rules.js";
import { languageOf } from "../text/language.js";
import { isFunctionWord, plainWords, stem } from "../text/words.js";
import type { Assessment, Candidate } from "./assessment.js";
import type { EditRates } from "./edit-rates.js";
import type { Features } from "./linear.js";

/** Cheap evidence that the network is too small, or sees too little of the body, to weigh by itself. */
export function candidateFeatures(candidate: Candidate, { original }: Assessment, rates?: EditRates): Features {
  const { title, contextWords, context, tags, style } = original;
  const words = plainWords(candidate.title);
  const changed = (from: string[], to: string[]): string[] => {
    const stems = new Set(to.map(stem));
    return from.filter((word) => !stems.has(stem(word)));
  };
  const [added, removed] = [changed(words, title.words), changed(title.words, words)];
  const isLanguage = (word: string): boolean => languageOf([word]) !== undefined;
  const isContent = (word: string): boolean => !isFunctionWord(word) && !isLanguage(word);
  const recased = (candidate.title.match(/(?<= )[A-Za-z]+/g) ?? []).filter(
    (form) => title.words.includes(form.toLowerCase()) && !holdsWhole(title.text, form),
  );

  const features: Features = {
    logProbability: candidate.logProbability,
    ...(title.text ? rates?.features(title.text, candidate.title) : {}),
    fromRules: Number(candidate.source === "rule"),
    tidied: Number(candidate.isTidied ?? false),
    sameWords: Number(words.join() === title.words.join()),
    onlyEndPunctuation: Number(withoutStop(candidate.title) === withoutStop(title.text)),
    addedFunctionWords: added.filter(isFunctionWord).length,
    removedFunctionWords: removed.filter(isFunctionWord).length,
    addedLanguage: Number(added.some(isLanguage)),
    removedLanguage: Number(removed.some(isLanguage)),
    addedFromBody: added.filter((word) => isContent(word) && contextWords.has(word)).length,
    addedFromNowhere: added.filter((word) => isContent(word) && !contextWords.has(word)).length,
    removedInBody: removed.filter((word) => isContent(word) && contextWords.has(word)).length,
    removedNotInBody: removed.filter((word) => isContent(word) && !contextWords.has(word)).length,
    removedUnknownWords: removed.filter((word) => isContent(word) && !isProseWord(word)).length,
    recasedAsInBody: recased.filter((form) => holdsWhole(context, form)).length,
    recasedOtherwise: recased.filter((form) => !holdsWhole(context, form)).length,
    endsInQuestionMark: Number(candidate.title.endsWith("?")),
  };
  for (const rule of applyRules(candidate.title, tags, style.rules, style.shielded).applied)
    features[`breaks:${rule.name}`] = 1;
  return features;
}

function withoutStop(title: string): string {
  return title.replace(/[\s.?!]+$/, "");
}
