import { refusal } from "../guards/check.js";
import { applyRules } from "../rules/apply-rules.js";
import { firstCapital } from "../rules/first-capital.js";
import { noise } from "../rules/noise.js";
import { spacing } from "../rules/spacing.js";
import { technologyNames } from "../rules/technology-names.js";
import { typos } from "../rules/typos.js";
import type { Assessment, Candidate } from "./assessment.js";

/** The faults that nobody would defend. Editors disagree about end punctuation, and about a tag in front. */
const tidyingRules = [spacing, noise, typos, technologyNames, firstCapital];

/** The scored titles that pass the guards. The model learned from editors who left faults in, so each is tidied too. */
export function safeCandidates(scoreOf: ReadonlyMap<string, number>, { original, ruled }: Assessment): Candidate[] {
  const sourceOf = (title: string): Candidate["source"] => (title === ruled.title ? "rule" : "model");
  const candidates = new Map<string, Candidate>();
  for (const [title, logProbability] of [...scoreOf].sort((a, b) => b[1] - a[1])) {
    const tidied = applyRules(title, original.tags, tidyingRules).title;
    candidates.set(title, { title, source: sourceOf(title), logProbability, isSloppy: tidied !== title });
    if (scoreOf.has(tidied) || candidates.has(tidied)) continue;
    candidates.set(tidied, { title: tidied, source: sourceOf(tidied), logProbability, isTidied: true });
  }
  return [...candidates.values()].filter(({ title }) => title !== original.title.text && !refusal(title, original));
}
