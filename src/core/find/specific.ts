import { commonWordRank } from "../lexicon/english.js";
import type { Context } from "../parse/context.js";
import { hasSubstance, type Title, type Token } from "../parse/token.js";
import { languageOf } from "../text/language.js";
import { plainWords, stem } from "../text/words.js";

const stemsOf = (words: string): ReadonlySet<string> => new Set(plainWords(words).map(stem));
/** They say that something is amiss, and not what. */
const troubleStems = stemsOf(`
  broken bug confused confusing doubt error exception fail help issue odd problem question strange stuck trouble
  unexpected weird work wrong`);
const emptyStems = stemsOf(`
  achieve advice anybody anyone appreciated approach assignment bad basic beginner behavior behaviour best better cause
  code correct correctly easy exercise expected explain fix following getting give going happen happening here homework
  idea just keep know like make mean missing need needed new newbie noob out please possible program programming project
  proper properly quick really regarding resolve right running script simple small solution solve somebody someone
  something suggestion thing trying understand urgent very want`);

/** Every issue in a tracker could be called by these. */
const issueStems = stemsOf(
  "report request feature enhancement improvement proposal crash failure regression title todo it",
);

export function isTroubleWord(token: Token | undefined): boolean {
  return token?.kind === "word" && !token.literal && troubleStems.has(stem(token.lower));
}

/** The tokens that tell one question from another. */
export function specificTokens({ tokens }: Title): Token[] {
  const isEmpty = (token: Token): boolean =>
    token.kind === "negator" || isTroubleWord(token) || emptyStems.has(stem(token.lower));
  return tokens.filter((token) => (token.literal ? token.kind !== "mark" : hasSubstance(token) && !isEmpty(token)));
}

export function specificStems(title: Title): Set<string> {
  return new Set(specificTokens(title).map(({ lower }) => stem(lower)));
}

/** How much they tell, in nats: a word's frequency is about the inverse of its rank. */
export function informationIn(tokens: readonly Token[]): number {
  const rankOf = ({ lower, technology }: Token): number =>
    technology ? 100 : (commonWordRank.get(lower) ?? commonWordRank.size);
  return tokens.reduce((sum, token) => sum + Math.log(10 + rankOf(token)), 0);
}

/** "Python code not working" names the trouble and at most one thing, and would fit a million other questions. */
export function saysNothing(title: Title, { tags, issue }: Context): boolean {
  const [named, ...others] = specificTokens(title).filter(({ lower }) => !issue || !issueStems.has(stem(lower)));
  if (!named) return true;
  const isTag = tags.flatMap(plainWords).includes(named.lower) || languageOf([named.lower]) !== undefined;
  const isPadded = title.tokens.filter(hasSubstance).length > 1;
  return others.length === 0 && (title.tokens.some(isTroubleWord) || (isTag && isPadded));
}
