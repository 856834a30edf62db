import { hasAllowedLength } from "../check/damage.js";
import type { Weakness } from "../find/weakness.js";
import { correctionOf } from "../lexicon/spelling.js";
import type { Opinion, Review } from "../review.js";
import { siteSpellingsName } from "../rules/site-spellings.js";
import { languageOf } from "../text/language.js";
import { plainWords } from "../text/words.js";
import { type Features, logistic, weigh } from "./linear.js";

// Of the titles in the QETRA training pairs, originals and final ones alike, the share of originals among those in which
// no rule, one rule, and two or more rules find a fault.
const originalsByFaults = [0.41, 0.62, 0.81];
// Likewise, the log odds that a title with a misspelling is an original. Validation has too few to weigh the two apart.
const logOddsByMisspelling = { body: 2.9, lexicon: 1.7 };

export function verdictFeatures({ written, mended, context }: Review, opinion?: Opinion): Features {
  const { copyLogProbability = 0, rewordingProbability = 0, probed = 0 } = opinion ?? {};
  const { text, tokens } = written;
  const corrections = tokens.flatMap(({ kind, lower, literal }) =>
    kind === "word" && !literal ? (correctionOf(lower, context.words) ?? []) : [],
  );
  const shownBy = corrections.some((word) => context.words.has(word)) ? "body" : "lexicon";
  return {
    bias: 1,
    // Capped, because a very unlikely copy says no more than an unlikely one: the title may only be unusual.
    copySurprise: Math.min(1.5, Math.log1p(-Math.min(0, copyLogProbability))),
    // Surprise at the wording says less than surprise at the form, since the model would reword many final titles too.
    rewordingProbability,
    probed,
    // A high reading is surer of a poor title than a low one is of a good title.
    probedHigh: Math.max(0, probed) ** 2,
    misspelt: corrections.length > 0 ? logOddsByMisspelling[shownBy] : 0,
    logWords: Math.log1p(plainWords(text).length),
    endsInQuestionMark: Number(text.endsWith("?")),
    opensInLowerCase: Number(/^[a-z]/.test(text)),
    opensWithHow: Number(text.startsWith("How")),
    hasLabel: Number(/: | - /.test(text)),
    namesLanguage: Number(tokens.some(({ lower }) => languageOf([lower]))),
    logCapitals: Math.log1p(text.match(/ [A-Z][a-z]/g)?.length ?? 0),
    ...Object.fromEntries(mended.applied.map((rule) => [`breaks:${rule.name}`, 1])),
  };
}

export function editProbability(
  review: Review,
  opinion: Opinion | undefined,
  weakness: Weakness,
  weights: Features,
): number {
  const { written, mended, context, state } = review;
  if (state === "foreign") return 0;
  if (state === "vague" || !hasAllowedLength(written.text, context)) return 1;
  // The weights know nothing of a site's own spellings, and editors seldom mend a title for saying too little.
  const isFaulty = weakness.level === "vague" || mended.applied.some(({ name }) => name === siteSpellingsName);
  const byFaults = originalsByFaults[Math.min(2, mended.applied.length)]!;
  // The weights are those of Stack Overflow's editors, who would make a question of most reports.
  if (context.issue) {
    const weak = logistic(weakness.logOdds);
    if (isFaulty) return Math.max(weak, byFaults, originalsByFaults[1]!);
    return mended.applied.length > 0 ? byFaults : byFaults * weak;
  }
  const weighed = opinion ? logistic(weigh(verdictFeatures(review, opinion), weights)) : byFaults;
  return Math.max(weighed, isFaulty ? originalsByFaults[1]! : 0);
}
