import { isOneClause, opensQuestion } from "../parse/sentence.js";
import { isStop, textOf } from "../parse/token.js";
import type { Rule } from "./rule.js";

export const endPunctuation: Rule = {
  name: "end-punctuation",
  apply({ text, tokens }) {
    const stop = isStop(tokens.at(-1)) ? tokens.at(-1) : undefined;
    const sentence = stop ? tokens.slice(0, -1) : tokens;
    const last = sentence.at(-1);
    if (!last || stop?.literal || stop?.gap || !/[\p{L}\p{N})\]"'`”’#+]$/u.test(last.text)) return text;
    if (stop?.text.includes("?")) return `${textOf(sentence)}?`;
    // One "!" may belong to a name, as in save! or println!, and a dot after code may be its own.
    if (stop && (stop.text === "!" || last.kind === "code")) return text;
    return textOf(sentence) + (opensQuestion(sentence) && isOneClause(tokens) ? "?" : "");
  },
};
