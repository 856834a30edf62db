import type { PhraseList } from "../text/phrase-list.js";
import type { Rule } from "./rule.js";

export const siteSpellingsName = "site-spellings";

export function siteSpellings(spellings: PhraseList): Rule {
  return {
    name: siteSpellingsName,
    reason: "Spelled names as this site does",
    apply: (text) =>
      spellings
        .find(text)
        .reduceRight((fixed, { start, end, value }) => fixed.slice(0, start) + value + fixed.slice(end), text),
  };
}
