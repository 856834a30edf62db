import { hasAllowedLength } from "../guards/length.js";
import { languageOf } from "../text/language.js";
import type { Assessment } from "./assessment.js";
import { type Features, weigh } from "./linear.js";
import { misspellingShownBy } from "./misspelling.js";

// Of the titles in the QETRA training pairs, originals and final ones alike, the share of originals among those in which
// no rule, one rule, and two or more rules find a fault.
const originalsByFaults = [0.41, 0.62, 0.81];
// Likewise, the log odds that a title with a misspelling is an original. Validation has too few to weigh the two apart.
const logOddsByMisspelling = { body: 2.9, lexicon: 1.7 };

export function verdictFeatures(assessment: Assessment): Features {
  const { original, ruled, copyLogProbability = 0, objection = 0, probed = 0 } = assessment;
  const { text, words } = original.title;
  const misspelling = misspellingShownBy(original);
  return {
    bias: 1,
    // Capped, because a very unlikely copy says no more than an unlikely one: the title may only be unusual.
    copySurprise: Math.min(1.5, Math.log1p(-Math.min(0, copyLogProbability))),
    // Surprise at the wording says less than surprise at the form, since the model would reword many final titles too.
    objection,
    probed,
    // A high reading is surer of a poor title than a low one is of a good title.
    probedHigh: Math.max(0, probed) ** 2,
    misspelt: misspelling ? logOddsByMisspelling[misspelling] : 0,
    logWords: Math.log1p(words.length),
    endsInQuestionMark: Number(text.endsWith("?")),
    opensInLowerCase: Number(/^[a-z]/.test(text)),
    opensWithHow: Number(text.startsWith("How")),
    hasLabel: Number(/: | - /.test(text)),
    namesLanguage: Number(words.some((word) => languageOf([word]))),
    logCapitals: Math.log1p(text.match(/ [A-Z][a-z]/g)?.length ?? 0),
    ...Object.fromEntries(ruled.applied.map((rule) => [`breaks:${rule.name}`, 1])),
  };
}

export function editProbability(assessment: Assessment, weights: Features): number {
  const { written, original, ruled, copyLogProbability, certainVerdict } = assessment;
  if (certainVerdict) return certainVerdict === "edit" ? 1 : 0;
  if (!hasAllowedLength(written, original.style)) return 1;
  if (copyLogProbability === undefined) return originalsByFaults[Math.min(2, ruled.applied.length)]!;
  // The model reads the title with the site's spellings already in it, so it cannot count that fault.
  const least = written === original.title.text ? 0 : originalsByFaults[1]!;
  return Math.max(least, 1 / (1 + Math.exp(-weigh(verdictFeatures(assessment), weights))));
}
