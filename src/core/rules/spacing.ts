import { isStop, type Token, textOf } from "../parse/token.js";
import type { Rule } from "./rule.js";

export const spacing: Rule = {
  name: "spacing",
  apply: ({ tokens }) => textOf(tokens.map((token, at) => ({ text: token.text, gap: gapBefore(token, at, tokens) }))),
};

function gapBefore(token: Token, at: number, tokens: readonly Token[]): string {
  const [before, after] = [tokens[at - 1], tokens[at + 1]];
  if (!before || !token.gap || (token.literal === "quotation" && before.literal === "quotation")) return token.gap;
  if (token.literal || !/[\p{L}\p{N})"'`#+]$|^\($/u.test(before.text)) return " ";
  const endsClause = isStop(token) ? !after || /^\p{Lu}/u.test(after.text) : /^[,:]$/.test(token.text);
  const isInBrackets = (open: number, close: number): boolean =>
    tokens[open]?.text === "(" &&
    tokens[close]?.text === ")" &&
    !tokens.slice(open, close).some(({ literal }) => literal);
  const closes = tokens.findIndex(({ text }, other) => other >= at && text === ")");
  const opens = tokens.findLastIndex(({ text }, other) => other < at && text === "(");
  return endsClause || ((opens === at - 1 || closes === at) && isInBrackets(opens, closes)) ? "" : " ";
}
