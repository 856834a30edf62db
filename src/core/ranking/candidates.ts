import { refusal } from "../guards/check.js";
import type { Original } from "../guards/guard.js";
import { applyRules } from "../rules/apply-rules.js";
import { mayBeQuestion } from "../rules/end-punctuation.js";
import { tagInFront } from "../rules/tag-in-front.js";
import type { Assessment, Candidate } from "./assessment.js";
import { finishSentenceCase } from "./sentence-case.js";

/** Titles with one key differ only in case, spacing or end punctuation. */
export function variantKey(title: string): string {
  return title
    .toLowerCase()
    .replace(/\s+/g, "")
    .replace(/[.?!]+$/, "");
}

/** Tidies and checks the model's titles for one question, each of them once. */
export class Vetting {
  readonly #tidied = new Map<string, string>();
  readonly #isSafe = new Map<string, boolean>();

  constructor(readonly assessment: Assessment) {}

  /** The suggestion that a title would count towards once variants are merged, if any. */
  groupOf(title: string): string | undefined {
    return this.#mayOffer(this.#tidy(title)) ? variantKey(this.#tidy(title)) : undefined;
  }

  /** The scored titles that pass the guards. The model learned from editors who left faults in, so each is tidied too. */
  safeCandidates(scoreOf: ReadonlyMap<string, number>): Candidate[] {
    const sourceOf = (title: string): Candidate["source"] => (title === this.assessment.ruled.title ? "rule" : "model");
    const candidates = new Map<string, Candidate>();
    for (const [title, logProbability] of [...scoreOf].sort((a, b) => b[1] - a[1])) {
      const tidied = this.#tidy(title);
      candidates.set(title, { title, source: sourceOf(title), logProbability, isSloppy: tidied !== title });
      if (scoreOf.has(tidied) || candidates.has(tidied)) continue;
      candidates.set(tidied, { title: tidied, source: sourceOf(tidied), logProbability, isTidied: true });
    }
    return [...candidates.values()].filter(({ title }) => this.#mayOffer(title));
  }

  #mayOffer(title: string): boolean {
    const { written, original } = this.assessment;
    if (!this.#isSafe.has(title)) this.#isSafe.set(title, title !== written && !refusal(title, original));
    return this.#isSafe.get(title)!;
  }

  #tidy(title: string): string {
    if (!this.#tidied.has(title)) this.#tidied.set(title, tidy(title, this.assessment.original));
    return this.#tidied.get(title)!;
  }
}

function tidy(candidate: string, original: Original): string {
  const { title, tags, style } = original;
  const written = finishSentenceCase(candidate, original);
  const asksNothing = written.endsWith("?") && !title.text.includes("?") && !mayBeQuestion(written);
  const lostCapital = /^[A-Z][a-z]/.test(title.text) && written.startsWith(title.text.slice(0, 3).toLowerCase());
  const restored = (lostCapital ? title.text[0] + written.slice(1) : written).slice(0, asksNothing ? -1 : undefined);
  // Editors disagree about a tag in front, so that rule only makes a candidate of its own.
  const rules = style.rules.filter((rule) => rule !== tagInFront);
  const tidied = applyRules(restored, tags, rules, style.shielded).title;
  // They also disagree on whether "How to ..." is a question. Unless the asker thought so, the model has the say.
  return tidied.startsWith("How to ") && !(restored + title.text).includes("?") ? tidied.replace(/\?$/, "") : tidied;
}
