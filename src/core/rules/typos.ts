import { correctionOf } from "../lexicon/typos.js";
import { type Rule, wordEnd, wordStart } from "./rule.js";

const word = new RegExp(`${wordStart}[A-Za-z][a-z']+${wordEnd}`, "g");
const pronoun =
  /(?<=\b(?:can|do|should|could|would|am|did|will|may|must|shall|can't|don't) )i(?= [a-z]{2})|(?<=\b(?:when|if|why|how|what|but|after|that) |^)i(?= (?:am|have|want|need|get|use|try|can|do|click|run)\b)|(?<![^ ])i(?='(?:m|ve|d|ll) )/gi;

export const typos: Rule = {
  name: "typos",
  reason: "Fixed spelling",
  apply: (text) =>
    text.replace(pronoun, "I").replace(word, (written) => {
      const right = correctionOf.get(written.toLowerCase());
      if (!right) return written;
      return /^[A-Z]/.test(written) && right === right.toLowerCase() ? right[0]!.toUpperCase() + right.slice(1) : right;
    }),
};
