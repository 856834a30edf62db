import { saysNothing, specificStems, specificTokens } from "../find/specific.js";
import { isProseWord } from "../lexicon/english.js";
import { isTagged } from "../lexicon/technologies.js";
import { hasSubstance, isSmallWord, isStop, type Token } from "../parse/token.js";
import { holdsWhole, isBalanced, plainWords, stem, wordPairs } from "../text/words.js";
import { type Check, damageChecks, isInQuestion } from "./damage.js";

/** What every rewrite must be, whoever wrote it. */
export const rewriteChecks = {
  length: damageChecks.length,
  statement: damageChecks.statement,
  "protected-words": damageChecks["protected-words"],
  /** A title that says something keeps its code, messages and technologies, unless it has to be cut. */
  subjects({ before, after }, context) {
    const { titleLength, tags } = context;
    if (saysNothing(before, context) || [...before.text].length > titleLength.max) return true;
    const isNamed = ({ technology, lower }: Token): boolean =>
      after.tokens.some((token) => token.technology === technology) || after.text.toLowerCase().includes(lower);
    return before.tokens.every((token) =>
      token.literal
        ? holdsWhole(after.text, token.text)
        : !token.technology ||
          (token.technology.ambiguous && token.text === token.lower && !isTagged(token.technology, tags)) ||
          isNamed(token),
    );
  },
  /** It does not stop in the middle of a phrase. */
  whole: ({ after: { text, tokens } }) =>
    isBalanced(text) && !/^[^`]*`[^`']*$/.test(text) && (isStop(tokens.at(-1)) || !isSmallWord(tokens.at(-1))),
  /** "How can I do this?" needs the body beside it. */
  standsAlone: ({ after }) =>
    !/\b(?:do|doing|achieve|fix|solve|accomplish|implement|resolve) (?:this|that|it|so)(?=\??$| (?:in|with|without|using) )/i.test(
      after.text,
    ),
  /** It says something, and something that the title did not. */
  specific({ before, after }, { issue }) {
    // An issue's title of two words would be called weak in its turn.
    if (issue && after.text.split(" ").length <= 2) return false;
    const [old, fresh] = [specificStems(before), specificTokens(after)];
    return (fresh.length > 1 || fresh[0]?.kind === "code") && fresh.some(({ lower }) => !old.has(stem(lower)));
  },
} satisfies Record<string, Check>;

/** The model's must also take its names, numbers and messages from the post, to the letter. */
export const writtenChecks = {
  ...rewriteChecks,
  sources({ before, after }, context) {
    const post = `${before.text} ${context.text}`.toLowerCase();
    return after.tokens.every(({ kind, text, lower }) => {
      if (kind === "mark" || kind === "negator") return true;
      if (kind === "code" || kind === "number") return isInQuestion(text, before, context);
      return (
        holdsWhole(post, lower) ||
        (kind === "word" && lower.split(/[-'’]/).every(isProseWord)) ||
        isTag(lower, context.tags)
      );
    });
  },
  /** A word from nowhere in the place of one of the title's may be its opposite. */
  swap({ before, after }, { hasStem }) {
    const [old, fresh] = [specificStems(before), specificStems(after)];
    const isFromNowhere = ({ kind, lower }: Token): boolean =>
      kind === "word" && !old.has(stem(lower)) && !plainWords(lower).every((word) => hasStem(stem(word)));
    return [...old].every((word) => fresh.has(word)) || !specificTokens(after).some(isFromNowhere);
  },
  messages({ before, after }, { body }) {
    const runs = after.tokens.map(({ literal, kind, gap, text }) =>
      (literal === "quotation" || literal === "message") && kind !== "mark" ? gap + text : "\n",
    );
    const post = [before, ...body.lines].map(({ text }) => text).join("\n");
    return runs
      .join("")
      .split("\n")
      .every((run) => post.includes(run.trim()));
  },
  /** A small model says a thing twice. */
  repetition({ after: { tokens } }) {
    const words = tokens.filter(hasSubstance).map(({ lower }) => lower);
    const pairs = wordPairs(words);
    const names = tokens.flatMap(({ technology }) => technology ?? []);
    return (
      new Set(pairs).size === pairs.length &&
      new Set(names).size === names.length &&
      !words.some((word, at) => word === words[at + 1])
    );
  },
} satisfies Record<string, Check>;

/** `Node.js` and `Spring Boot` are the tags `node.js` and `spring-boot`, and `React` is `reactjs`. */
function isTag(name: string, tags: readonly string[]): boolean {
  return tags.some((tag) => tag.replace(/js$/, "") === name || tag.replaceAll("-", " ") === name);
}
