import { endOf } from "../parse/token.js";
import type { PhraseList } from "../text/phrase-list.js";
import type { Rule } from "./rule.js";

export const siteSpellingsName = "site-spellings";

export function siteSpellings(spellings: PhraseList): Rule {
  return {
    name: siteSpellingsName,
    apply: ({ text, tokens }) =>
      spellings
        .find(text)
        .filter(({ start, end }) =>
          tokens.every(
            (token) => !token.literal || token.kind === "number" || token.start >= end || endOf(token) <= start,
          ),
        )
        .reduceRight((fixed, { start, end, value }) => fixed.slice(0, start) + value + fixed.slice(end), text),
  };
}
