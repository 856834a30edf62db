import { articles, auxiliaries, prepositions } from "../lexicon/english.js";
import { isAmong, isStop, type Token } from "../parse/token.js";
import type { ChangeKind, Step } from "./step.js";

type Tokens = readonly Token[];

interface Run {
  kind: ChangeKind;
  tokens: Token[];
}

const lettersOf = (tokens: Tokens): string => tokens.map(({ lower }) => lower.replace(/[-'’]/g, "")).join("");

/** The steps from some tokens to others, when none of them match. */
export function unmatchedSteps(from: Tokens, to: Tokens): Step[] {
  if (from.length + to.length === 0) return [];
  // The title's last stop is a change of its own.
  const stopOf = (tokens: Tokens): Tokens => tokens.slice(-1).filter(isStop);
  const [oldStop, newStop] = [stopOf(from), stopOf(to)];
  const [old, fresh] = [from.slice(0, from.length - oldStop.length), to.slice(0, to.length - newStop.length)];
  const stop: Step[] = oldStop.length + newStop.length > 0 ? [{ kind: "punctuation", from: oldStop, to: newStop }] : [];
  return [...wordSteps(old, fresh), ...stop];
}

function wordSteps(from: Tokens, to: Tokens): Step[] {
  if (from.length > 0 && lettersOf(from) !== "" && lettersOf(from) === lettersOf(to))
    return [{ kind: "compound", from, to }];
  const [removed, added] = [runsOf(from), runsOf(to)];
  const has = (runs: Run[], kind: ChangeKind): boolean => runs.some((run) => run.kind === kind);
  const swapsTechnology = has(removed, "technology-added") && has(added, "technology-added");
  if (has(removed, "wording") || has(added, "wording") || swapsTechnology) return [{ kind: "wording", from, to }];
  const steps: Step[] = [];
  for (const { kind, tokens } of removed) {
    const replacement = added[0]?.kind === kind ? added.shift()!.tokens : [];
    steps.push({ kind: kind === "technology-added" ? "technology-removed" : kind, from: tokens, to: replacement });
  }
  return [...steps, ...added.map(({ kind, tokens }) => ({ kind, from: [], to: tokens }))];
}

/** A technology takes along its preposition, its version and the marks that set it apart. */
function runsOf(tokens: Tokens): Run[] {
  const runs: Run[] = [];
  for (const token of tokens) {
    const [last, kind] = [runs.at(-1), kindOf(token)];
    const follows = last?.kind === "technology-added" && (kind === "punctuation" || token.kind === "number");
    const leads = kind === "technology-added" && (last?.kind === "punctuation" || last?.kind === "preposition");
    if (leads) last.kind = kind;
    if (last && (follows || last.kind === kind)) last.tokens.push(token);
    else runs.push({ kind, tokens: [token] });
  }
  return runs;
}

/** The kind of change that adding the token would be. */
function kindOf(token: Token): ChangeKind {
  if (token.kind === "mark") return "punctuation";
  if (token.technology) return "technology-added";
  if (isAmong(token, articles)) return "article";
  if (isAmong(token, auxiliaries)) return "auxiliary";
  return isAmong(token, prepositions) ? "preposition" : "wording";
}
