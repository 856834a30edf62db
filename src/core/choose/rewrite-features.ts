import { informationIn, isTroubleWord, specificStems, specificTokens } from "../find/specific.js";
import { pointers } from "../find/weakness.js";
import { isTagged } from "../lexicon/technologies.js";
import { lex } from "../parse/lex.js";
import { isNegated } from "../parse/sentence.js";
import { isAmong, type Title } from "../parse/token.js";
import type { Rewrites } from "../propose/rewrites.js";
import type { Review } from "../review.js";
import { overlap } from "../text/diff.js";
import { plainWords, stem, wordPairs } from "../text/words.js";
import { type Features, softmax } from "./linear.js";

/** A less likely title says no more of its worth than one at this log probability a word. */
const leastPerWord = -5;

/** How much of one set is in another. */
export function coverage(wanted: ReadonlySet<string>, given: ReadonlySet<string>): number {
  return [...wanted].filter((word) => given.has(word)).length / Math.max(1, wanted.size);
}

/** For each candidate, the evidence that it names the technology and the symptom or goal, and is true to the post. */
export function rewriteFeatures(
  { candidates, titleAsWritten }: Rewrites,
  { mended, context, errorLine }: Review,
): Features[] {
  const perWord = (logProbability: number | undefined, { text }: Title): number =>
    logProbability === undefined ? 0 : Math.max(leastPerWord, logProbability / (plainWords(text).length + 1));
  const wordings = candidates.map(({ title }) => plainWords(title.text));
  const beliefs = softmax(candidates.map(({ title, asWritten }) => 2 * perWord(asWritten, title)));
  const [old, inError] = [specificStems(mended.title), specificStems(lex(errorLine?.text ?? ""))];
  const proseWords = plainWords(context.body.prose);
  const prose = ` ${proseWords.join(" ")} `;
  const uses = new Map<string, number>();
  for (const word of proseWords) uses.set(stem(word), (uses.get(stem(word)) ?? 0) + 1);
  const inTitle = specificTokens(mended.title);
  const inTags = new Set(context.tags.flatMap(plainWords).map(stem));

  return candidates.map(({ title, own, asWritten, asRewritten }, at) => {
    const [words, specific, stems] = [wordings[at]!, specificTokens(title), specificStems(title)];
    const added = specific.filter(({ lower }) => !old.has(stem(lower)));
    const lost = inTitle.filter(({ lower }) => !stems.has(stem(lower)));
    const hasTitle = Number(old.size > 0);
    return {
      bias: 1,
      [`form:${own?.form ?? "model"}`]: 1,
      isJoined: Number(own?.isJoined ?? false),
      place: own?.place ?? 0,
      writeLogProbability: Math.max(-40, asWritten ?? 0) / 10,
      writePerWord: perWord(asWritten, title),
      rewritePerWord: perWord(asRewritten, title),
      titlePerWord: hasTitle * perWord(titleAsWritten, mended.title),
      agreement:
        3 *
        wordings.reduce((sum, other, index) => sum + (index === at ? 0 : beliefs[index]! * overlap(words, other)), 0),
      logWords: Math.log(words.length + 1),
      longWinded: Math.max(0, words.length - 14) / 5,
      logInformation: Math.log1p(informationIn(specific)),
      logAdded: hasTitle * Math.log1p(informationIn(added)),
      addedSalience:
        added.reduce((sum, { lower }) => sum + Math.log1p(uses.get(stem(lower)) ?? 0), 0) / Math.max(1, added.length),
      addsOneWord: Number(added.length === 1),
      logLost: Math.log1p(informationIn(lost)),
      titleKept: coverage(old, stems),
      losesTechnology: Number(lost.some(({ technology }) => technology)),
      losesLiteral: Number(lost.some(({ literal }) => literal)),
      flipsNegation: hasTitle * Number(isNegated(title) !== isNegated(mended.title)),
      namesTag: Number(specific.some(({ technology }) => technology && isTagged(technology, context.tags))),
      tagsCovered: coverage(inTags, stems),
      errorCovered: coverage(inError, stems),
      missesError: Number(errorLine !== undefined && coverage(inError, stems) < 0.5),
      unsupported: added.filter(({ kind, lower }) => kind === "word" && !context.hasStem(stem(lower))).length,
      salience: [...stems].reduce((sum, word) => sum + Math.log1p(uses.get(word) ?? 0), 0) / Math.max(1, stems.size),
      quotesBody: wordPairs(words).filter((pair) => prose.includes(` ${pair} `)).length / Math.max(1, words.length),
      repeats: specific.length - stems.size,
      namesTrouble: Number(title.tokens.some(isTroubleWord)),
      points: Number(title.tokens.some((token) => isAmong(token, pointers) && !token.literal)),
      asksHowTo: Number(title.text.startsWith("How to ")),
      asksHow: Number(title.text.startsWith("How ")),
      asksWhy: Number(title.text.startsWith("Why ")),
    };
  });
}
