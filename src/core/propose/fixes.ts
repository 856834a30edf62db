import { align } from "../align/align.js";
import { type Alignment, type Step, textWith } from "../align/step.js";
import { failedCheck } from "../check/damage.js";
import { fixChecks, isPermitted } from "../check/fix.js";
import { logSumExp } from "../choose/linear.js";
import type { Context } from "../parse/context.js";
import { lex } from "../parse/lex.js";
import { parseTitle } from "../parse/parse.js";
import { onlyMarksHowTo } from "../parse/sentence.js";
import type { Title } from "../parse/token.js";
import { applyRules } from "../rules/apply-rules.js";
import type { Outputs } from "../search/reading.js";
import { wordSet } from "../text/words.js";
import type { Candidate } from "./candidate.js";

/** The rest of a title reads the same whether a change of these kinds is made or not. */
const separableKinds = wordSet(
  "case spacing punctuation spelling compound numeral technology-added technology-removed",
);

/**
 * The model's edits of a title that the rules have mended, cut down to what a fix may do and finished by the rules.
 * Edits that come to the same title pool their probability, and so do those that come to no change.
 */
export function fixesOf(mended: Title, outputs: Outputs, context: Context): Candidate[] {
  const cutDown = new Map<string, number[]>();
  for (const [title, logProbability] of outputs) {
    const text = permittedPart(align(mended, lex(title)), context);
    if (text !== undefined) cutDown.set(text, [...(cutDown.get(text) ?? []), logProbability]);
  }
  const fixes = new Map<string, Candidate>();
  for (const [text, logProbabilities] of cutDown) {
    const ruled = text === mended.text ? mended : applyRules(parseTitle(text, context), context).title;
    const finished = onlyMarksHowTo(mended, ruled) ? mended : ruled;
    const earlier = fixes.get(finished.text);
    fixes.set(finished.text, {
      alignment: earlier?.alignment ?? align(mended, finished),
      source: "model",
      logProbability: logSumExp([...logProbabilities, ...(earlier ? [earlier.logProbability] : [])]),
    });
  }
  return [...fixes.values()].filter(
    ({ alignment }) => alignment.changes.length === 0 || !failedCheck(fixChecks, alignment, context),
  );
}

/** Nothing when a change that may not be made is tied to the others. */
function permittedPart(alignment: Alignment, context: Context): string | undefined {
  const refused = alignment.changes.filter((step) => !isPermitted(step, alignment, context));
  const isSeparable = ({ kind, from, to }: Step): boolean =>
    separableKinds.has(kind) || (kind === "opening" && from.length > 0 && to.length > 0);
  if (!refused.every(isSeparable)) return undefined;
  return textWith(alignment, (step) => !refused.includes(step));
}
