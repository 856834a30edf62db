import { align } from "../align/align.js";
import { type Check, failedCheck } from "../check/damage.js";
import type { Context } from "../parse/context.js";
import { lex } from "../parse/lex.js";
import { parseTitle } from "../parse/parse.js";
import type { Title } from "../parse/token.js";
import { applyRules } from "../rules/apply-rules.js";
import type { Rule } from "../rules/rule.js";
import type { Outputs } from "../search/reading.js";
import type { Candidate } from "./candidate.js";

/** The model's titles as it wrote them, but for `rules`, less the title itself and those that fail a check. */
export function checkedOutputs(
  written: Title,
  outputs: Outputs,
  context: Context,
  { rules, checks }: { rules: readonly Rule[]; checks: Record<string, Check> },
): Candidate[] {
  const candidates = new Map<string, Candidate>();
  for (const [text, logProbability] of outputs) {
    const title = rules.length > 0 ? lex(applyRules(parseTitle(text, context), context, rules).title.text) : lex(text);
    if (title.text === written.text || candidates.has(title.text)) continue;
    candidates.set(title.text, { alignment: align(written, title), source: "model", logProbability });
  }
  return [...candidates.values()].filter(({ alignment }) => !failedCheck(checks, alignment, context));
}
