import { refusal } from "../guards/check.js";
import type { Original } from "../guards/guard.js";
import { allRules, applyRules } from "../rules/apply-rules.js";
import { mayBeQuestion } from "../rules/end-punctuation.js";
import { tagInFront } from "../rules/tag-in-front.js";
import type { Assessment, Candidate } from "./assessment.js";

/** Editors disagree about a tag in front, so that rule only makes a candidate of its own. */
const tidyingRules = allRules.filter((rule) => rule !== tagInFront);

/** The scored titles that pass the guards. The model learned from editors who left faults in, so each is tidied too. */
export function safeCandidates(scoreOf: ReadonlyMap<string, number>, { original, ruled }: Assessment): Candidate[] {
  const sourceOf = (title: string): Candidate["source"] => (title === ruled.title ? "rule" : "model");
  const candidates = new Map<string, Candidate>();
  for (const [title, logProbability] of [...scoreOf].sort((a, b) => b[1] - a[1])) {
    const tidied = tidy(title, original);
    candidates.set(title, { title, source: sourceOf(title), logProbability, isSloppy: tidied !== title });
    if (scoreOf.has(tidied) || candidates.has(tidied)) continue;
    candidates.set(tidied, { title: tidied, source: sourceOf(tidied), logProbability, isTidied: true });
  }
  return [...candidates.values()].filter(({ title }) => title !== original.title.text && !refusal(title, original));
}

function tidy(written: string, { title, tags }: Original): string {
  const asksNothing = written.endsWith("?") && !title.text.includes("?") && !mayBeQuestion(written);
  const lostCapital = /^[A-Z][a-z]/.test(title.text) && written.startsWith(title.text.slice(0, 3).toLowerCase());
  const restored = (lostCapital ? title.text[0] + written.slice(1) : written).slice(0, asksNothing ? -1 : undefined);
  return applyRules(restored, tags, tidyingRules).title;
}
