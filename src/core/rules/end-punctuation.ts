import { codeMark, type Rule } from "./rule.js";

const auxiliary = "(?:is|are|was|were|do|does|did|can|could|should|would|will|am|has|have|must)(?:n't|'t)?";
const opensQuestion = new RegExp(
  [
    `^(?:how|why|what|where|when|which|who) ${auxiliary} `,
    "^(?:how|where|when) to |^what's |^how (?:many|much|come) ",
    "^(?:is|are) (?:it|there|this|these|a|an|the|my) ",
    "^(?:can|could|should|would|will|do|does|did|am) (?:i|we|you|it|a|an|the|my|this) ",
  ].join("|"),
  "i",
);

// int?? and empty?? may be a name that ends in a question mark, and then the sentence's own.
const nameWithMark = new RegExp(`(?:${codeMark}|\\b(?:int|bool|long|double|decimal|nil|empty|blank))\\?\\?$`, "u");

/** Whether a title that ends in a question mark has anything of a question about it. */
export function mayBeQuestion(title: string): boolean {
  return new RegExp(
    `(?:^|[^\\w ] ?|^\\S+ )(?:how|why|what|where|when|which|who)\\b|\\b(?:how (?:to|can|do)|possible|way|or|vs)\\b|(?:^|[.,:;-] )(?!can't|couldn't)${auxiliary} (?!not )`,
    "i",
  ).test(title);
}

export const endPunctuation: Rule = {
  name: "end-punctuation",
  reason: "Fixed the end punctuation",
  apply(text) {
    if (nameWithMark.test(text)) return text;
    const [, sentence = "", stop = ""] = /^(.*?)([.?!]*)$/s.exec(text) ?? [];
    if (!/[\p{L}\p{N})\]"'`”’\u{E000}]$/u.test(sentence)) return text;
    if (stop.includes("?")) return `${sentence}?`;
    // One "!" may belong to a name, as in save! or println!, and dots after code may be its own.
    if (stop === "!" || /\b(?:etc|vs|e\.g|i\.e)$/i.test(sentence) || (stop.length > 1 && sentence.endsWith(codeMark))) {
      return text;
    }
    const isOneSentence = !/[.?!:;] | - /.test(sentence.replace(/\bvs\. /gi, ""));
    return isOneSentence && opensQuestion.test(sentence) ? `${sentence}?` : sentence;
  },
};
