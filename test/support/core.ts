import { align } from "../../src/core/align/align.js";
import { contextOf } from "../../src/core/parse/context.js";
import { lex } from "../../src/core/parse/lex.js";
import { parseTitle } from "../../src/core/parse/parse.js";
import { applyRules } from "../../src/core/rules/apply-rules.js";

/** `post` is the rest of the question. */
export function ruled(title, post = {}, style = undefined) {
  const context = contextOf(post, style);
  return applyRules(parseTitle(title, context), context).title.text;
}

export const aligned = (before, after, post = {}) => align(parseTitle(before, contextOf(post)), lex(after));
