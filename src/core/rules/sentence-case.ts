import { alsoCode } from "../lexicon/code-words.js";
import { alsoNames, articles, isFiniteVerb, isProseWord, isVerb, namePairs, prepositions } from "../lexicon/english.js";
import { isTagged } from "../lexicon/technologies.js";
import type { Context } from "../parse/context.js";
import { hasSubstance, isAmong, isSmallWord, type Title, type Token } from "../parse/token.js";
import { capitalised, wordSet } from "../text/words.js";
import { type Rule, respelled } from "./rule.js";

/** Capitals are how these are written in a query or a request. */
const keywords = wordSet(`
  select insert into update delete from where join left right inner outer group order by having union distinct count sum null
  like between exists case when create alter drop get post put patch`);

/** Lowers a title that is all in capitals, or that has one on every word, so that none of them tells anything. */
export const sentenceCase: Rule = {
  name: "sentence-case",
  apply(title, context) {
    if (isShouted(title)) return respelled(title, (token, at) => unshouted(token, at, title, context));
    if (!isTitleCase(title, context)) return title.text;
    const { tokens } = title;
    const isDoubtful = (token: Token, at: number): boolean =>
      isCapitalWord(tokens, at) &&
      !isStrayCapital(tokens, at, context) &&
      !isInName(tokens, at, context) &&
      !isSmallWord(token);
    // Half a title in lower case reads worse than none, so with one capital in doubt only the small words lose theirs.
    const isClear = !tokens.some(isDoubtful);
    return respelled(title, (token, at) =>
      isStrayCapital(tokens, at, context) && (isClear || isAmong(token, articles) || isAmong(token, prepositions))
        ? token.lower
        : undefined,
    );
  },
};

function isShouted({ tokens }: Title): boolean {
  const words = tokens.filter(({ kind, literal }) => !literal && (kind === "word" || kind === "negator"));
  const plain = words.filter(({ lower }) => lower.length > 1 && isProseWord(lower) && !keywords.has(lower));
  return plain.length >= 3 && words.every(({ text }) => text === text.toUpperCase());
}

function unshouted(token: Token, at: number, { tokens }: Title, context: Context): string | undefined {
  const { lower, text, technology } = token;
  if (technology) return !technology.ambiguous || isTagged(technology, context.tags) ? technology.name : undefined;
  const isQuery =
    tokens.filter((other) => isAmong(other, keywords)).length > 1 ||
    /sql|oracle|http|rest/.test([...context.tags, ...tokens.map((other) => other.lower)].join());
  const isWord = token.kind === "negator" || isProseWord(lower.replace(/['’]\w+$/, ""));
  if (!isWord || lower === "i" || lower === "us" || (isQuery && keywords.has(lower)) || context.codeForms.has(text))
    return undefined;
  return at === 0 || isInName(tokens, at, context) ? capitalised(lower) : lower;
}

function isTitleCase({ tokens }: Title, context: Context): boolean {
  const words = tokens.slice(1).filter((token) => token.kind === "word" && hasSubstance(token) && !token.literal);
  if (words.some(({ text }) => isProseWord(text))) return false;
  const strays = tokens.filter((_, at) => isStrayCapital(tokens, at, context));
  // Two capitals in a row may be one name. With a third, or with one on a small word, they are a habit.
  return strays.length >= 3 || (strays.length === 2 && strays.some(isSmallWord));
}

/** A plain word with a capital that its place does not call for. */
function isCapitalWord(tokens: readonly Token[], at: number): boolean {
  const [before, token] = [tokens[at - 1], tokens[at]!];
  if (!before || (before.kind === "mark" && before.text !== ",") || token.literal || token.technology) return false;
  const isWord = token.kind === "negator" || isProseWord(token.lower);
  return isWord && token.text === capitalised(token.lower) && token.lower !== "i";
}

/** Whether a word has a capital for which neither its place, the post nor common use gives a reason. */
export function isStrayCapital(tokens: readonly Token[], at: number, context: Context): boolean {
  if (!isCapitalWord(tokens, at)) return false;
  const [before, token] = [tokens[at - 1]!, tokens[at]!];
  // "Column A" and "an A record" have a name where "Opening A File" has an article.
  const takesArticle = isSmallWord(before)
    ? !isAmong(before, articles)
    : isVerb(before.lower) || before.lower.endsWith("ing");
  if (isSmallWord(token)) return token.text !== "A" || (takesArticle && hasSubstance(tokens[at + 1]));
  // Only a body can tell a name such as "Material Design" from two words.
  if (context.body.prose === "") return false;
  const isCode = context.codeForms.has(token.text) && (isAmong(token, alsoCode) || isAmong(token, alsoNames));
  if (isCode || isInName(tokens, at, context)) return false;
  // A word beside a technology or before a number may be a part of a name: React Query, Route 53.
  const after = tokens[at + 1];
  const isBesideName = before.technology !== undefined || after?.technology !== undefined || after?.kind === "number";
  const mayBeInName = isBesideName && token.kind === "word" && !isFiniteVerb(token.lower);
  if (!isAmong(token, alsoNames)) return !mayBeInName || context.proseForms.has(token.lower);
  // Askers lower names too, so the body's word counts only where no tag or technology suggests one.
  const isTag = context.tags.some((tag) => tag.split("-").includes(token.lower));
  return context.proseForms.has(token.lower) && !isTag && !before.technology;
}

function isInName(tokens: readonly Token[], at: number, { proseForms, tags }: Context): boolean {
  const token = tokens[at]!;
  if (!hasSubstance(token)) return false;
  const pairs = [at - 1, at].flatMap((first) => {
    const pair = tokens.slice(Math.max(0, first), first + 2);
    return pair.every(hasSubstance) ? pair.map(({ lower }) => lower).join("_") : [];
  });
  // `ms-access` and `microsoft-teams` show a plain word to be a product.
  const isProduct = tags.some(
    (tag) =>
      /^(?:ms|microsoft|google|apple|amazon|aws|azure|apache|adobe)-/.test(tag) && tag.split("-").includes(token.lower),
  );
  if (proseForms.has(token.lower)) return false;
  return proseForms.has(capitalised(token.lower)) || isProduct || pairs.some((pair) => namePairs.has(pair));
}
