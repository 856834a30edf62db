import { isProseWord } from "../lexicon/english.js";
import { isVague } from "../parse/sentence.js";
import { hasSubstance, isSmallWord, isStop, textOf } from "../parse/token.js";
import { type Check, damageChecks, isInQuestion } from "./damage.js";

/** A title that is written from the body takes its names, numbers and messages from the post. */
export const rewriteChecks = {
  length: damageChecks.length,
  sources: ({ before, after }, context) =>
    after.tokens.every(({ kind, text, lower, literal }) => {
      if (kind === "mark" || kind === "negator") return true;
      if (literal) return isInQuestion(text, before, context);
      const isNamed = `${before.text} ${context.text}`.toLowerCase().includes(lower);
      return isNamed || (kind === "word" && lower.split(/[-'’]/).every(isProseWord));
    }),
  quotations({ before, after }, context) {
    const quoted = textOf(
      after.tokens.map(({ literal, gap, text }) => ({ gap, text: literal === "quotation" ? text : "\n" })),
    );
    return quoted
      .split("\n")
      .every((part) => isInQuestion(part.trim().slice(1, -1) || " ", before, context) || !part.trim());
  },
  /** A small model says a thing twice, or stops in the middle of a phrase. */
  whole({ after: { tokens } }) {
    const words = tokens.filter(hasSubstance).map(({ lower }) => lower);
    const pairs = words.slice(1).map((word, at) => `${words[at]} ${word}`);
    const last = tokens.findLast((token) => !isStop(token));
    const unpaired = tokens.filter(({ text, literal }) => /^["()`]$/.test(text) && !literal).length % 2;
    return new Set(pairs).size === pairs.length && !unpaired && !(isSmallWord(last) && !isStop(tokens.at(-1)));
  },
  specific: ({ after }, { tags }) => !isVague(after, tags),
} satisfies Record<string, Check>;
