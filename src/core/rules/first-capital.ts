import { isProseWord } from "../lexicon/english.js";
import { technologyNamed } from "../lexicon/technologies.js";
import { isFunctionWord } from "../text/words.js";
import type { Rule } from "./rule.js";

export const firstCapital: Rule = {
  name: "first-capital",
  reason: "Began with a capital letter",
  apply(text) {
    const [, word = "", next = ""] = /^([a-z]+)(?:'[a-z]+)?(?![^ ,:])( \S\S?)?/.exec(text) ?? [];
    // "git rebase", "ls -l" and "x = 1" open with code, whatever the first word looks like.
    const mayBeCommand = Boolean(technologyNamed(word)) || /^ (?:=|-\S)/.test(next);
    const isWord = isProseWord(word) || isFunctionWord(word) || /^[a-z]+n't\b/.test(text);
    return isWord && !mayBeCommand ? text[0]!.toUpperCase() + text.slice(1) : text;
  },
};
