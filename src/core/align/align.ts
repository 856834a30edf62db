import { hasSubstance, type Title, type Token } from "../parse/token.js";
import { hunksBetween } from "../text/diff.js";
import { openingLength } from "./openings.js";
import { isSameWord, pairKind } from "./same-word.js";
import type { Alignment, Step } from "./step.js";
import { unmatchedSteps } from "./unmatched.js";

type Tokens = readonly Token[];

/**
 * The steps from one title to another. Words of substance are matched first, so that a small word can never pull them
 * out of line, and then the words and marks between them.
 */
export function align(before: Title, after: Title): Alignment {
  const [old, fresh] = [before.tokens, after.tokens];
  const [oldOpening, newOpening] = [old.slice(0, openingLength(old)), fresh.slice(0, openingLength(fresh))];
  const wording = (tokens: Tokens): string => tokens.map(({ lower }) => lower).join();
  // "Python: how to" and "How to" share their opening, though only one begins with it.
  const isShared = (opening: Tokens, other: Tokens): boolean =>
    opening.length > 0 && wording(other).includes(wording(opening));
  const isReopened =
    wording(oldOpening) !== wording(newOpening) &&
    !(oldOpening.length === 0 && isShared(newOpening, old)) &&
    !(newOpening.length === 0 && isShared(oldOpening, fresh));
  const steps: Step[] = isReopened
    ? [
        { kind: "opening", from: oldOpening, to: newOpening },
        ...bySubstance(old.slice(oldOpening.length), fresh.slice(newOpening.length)),
      ]
    : bySubstance(old, fresh);
  const settled = withMoves(steps);
  return { before, after, steps: settled, changes: settled.filter(({ kind }) => kind !== "same") };
}

function bySubstance(old: Tokens, fresh: Tokens): Step[] {
  return around(old, fresh, hasSubstance, (from, to) => around(from, to, () => true, unmatchedSteps));
}

/** Matches the tokens that `counts`, and leaves what lies between the matches to `between`. */
function around(
  old: Tokens,
  fresh: Tokens,
  counts: (token: Token) => boolean,
  between: (from: Tokens, to: Tokens) => Step[],
): Step[] {
  if (old.length === 0 || fresh.length === 0) return unmatchedSteps(old, fresh);
  const [oldCounted, newCounted] = [old.filter(counts), fresh.filter(counts)];
  const hunks = hunksBetween(oldCounted, newCounted, isSameWord);
  const oldMatched = oldCounted.filter((_, at) => !hunks.some(({ from, to }) => from <= at && at < to));
  const newMatched = newCounted.filter((_, at) => !hunks.some(({ intoFrom, intoTo }) => intoFrom <= at && at < intoTo));
  const steps: Step[] = [];
  let [i, j] = [0, 0];
  for (const [at, was] of oldMatched.entries()) {
    const now = newMatched[at]!;
    const [nextI, nextJ] = [old.indexOf(was, i), fresh.indexOf(now, j)];
    steps.push(...between(old.slice(i, nextI), fresh.slice(j, nextJ)), {
      kind: pairKind(was, now),
      from: [was],
      to: [now],
    });
    [i, j] = [nextI + 1, nextJ + 1];
  }
  return [...steps, ...between(old.slice(i), fresh.slice(j))];
}

/** A technology that goes from one place and comes at another has moved. */
function withMoves(steps: readonly Step[]): Step[] {
  const namesIn = (tokens: Tokens): string => tokens.flatMap(({ technology }) => technology?.name ?? []).join();
  const has = (kind: Step["kind"], side: "from" | "to", names: string): boolean =>
    steps.some((step) => step.kind === kind && namesIn(step[side]) === names);
  return steps.map((step) =>
    (step.kind === "technology-removed" && has("technology-added", "to", namesIn(step.from))) ||
    (step.kind === "technology-added" && has("technology-removed", "from", namesIn(step.to)))
      ? { ...step, kind: "technology-moved" }
      : step,
  );
}
