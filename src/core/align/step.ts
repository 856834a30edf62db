import { type Title, type Token, textOf } from "../parse/token.js";

/** `wording` is every change that has no kind of its own. */
export type ChangeKind =
  | "case"
  | "spacing"
  | "punctuation"
  | "spelling"
  | "compound"
  | "inflection"
  | "numeral"
  | "article"
  | "auxiliary"
  | "preposition"
  | "opening"
  | "technology-added"
  | "technology-moved"
  | "technology-removed"
  | "wording";

export interface Step {
  readonly kind: ChangeKind | "same";
  readonly from: readonly Token[];
  readonly to: readonly Token[];
}

export interface Alignment {
  readonly before: Title;
  readonly after: Title;
  /** In order, they hold every token of both titles. */
  readonly steps: readonly Step[];
  /** The steps that are not `same`. */
  readonly changes: readonly Step[];
}

/** The new title's tokens on either side of a step. */
export function neighbours(step: Step, { steps }: Alignment): [Token | undefined, Token | undefined] {
  const at = steps.indexOf(step);
  const written = ({ to }: Step): boolean => to.length > 0;
  return [steps.slice(0, at).findLast(written)?.to.at(-1), steps.slice(at + 1).find(written)?.to[0]];
}

/** The old title with only some of the changes made. */
export function textWith({ steps }: Pick<Alignment, "steps">, isMade: (change: Step) => boolean): string {
  const tokens = steps.flatMap((step) => (step.kind !== "same" && isMade(step) ? step.to : step.from));
  // A token that opened one of the titles has no space before it.
  return textOf(tokens.map(({ text, gap, start }) => ({ text, gap: start === 0 ? " " : gap })));
}
