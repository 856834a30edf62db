import { correctionOf } from "../lexicon/spelling.js";
import { knownTypos } from "../lexicon/typos.js";
import { capitalised } from "../text/words.js";
import { type Rule, respelled } from "./rule.js";

export const typos: Rule = {
  name: "typos",
  apply: (title, { words, codeForms }) =>
    respelled(title, ({ kind, text, lower }, at) => {
      if (/^i(?:['’](?:m|ve|d|ll))?$/.test(text)) return capitalised(text);
      if ((kind !== "word" && kind !== "negator") || text.slice(1) !== lower.slice(1) || codeForms.has(text)) return;
      const right = correctionOf(lower, words);
      if (!right || text === lower) return right;
      // A capital marks a name, such as Wich, unless it opens the title or the slip is too long and well known for one.
      const isInName = /^[A-Z][a-z]/.test(title.tokens[at + 1]?.text ?? "");
      const isSlip = kind === "negator" || (knownTypos.has(lower) && lower.length > (at === 0 && !isInName ? 0 : 5));
      if (!isSlip && (at > 0 || lower.length < 7)) return;
      return right === right.toLowerCase() ? capitalised(right) : right;
    }),
};
