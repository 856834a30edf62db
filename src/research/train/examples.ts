import { align } from "../../core/align/align.js";
import { damageChecks, failedCheck } from "../../core/check/damage.js";
import { contextOf } from "../../core/parse/context.js";
import { lex } from "../../core/parse/lex.js";
import { hasSubstance } from "../../core/parse/token.js";
import type { Random } from "../../core/random.js";
import { readBody } from "../../core/text/body.js";
import { languageOf } from "../../core/text/language.js";
import { type Draft, modelInput } from "../../core/text/model-input.js";
import { specialIds, type Tokenizer } from "../../core/text/tokenizer.js";
import { isFunctionWord } from "../../core/text/words.js";
import type { Pair } from "../../node/posts/questions.js";
import type { Recipe } from "./presets.js";

/** A line of the trainer's input. */
export interface Example {
  source: number[];
  target: number[];
}

export interface DraftPair extends Draft {
  edited: string;
  /** The edit adds three words of substance or more, or is one that the checks for damage would refuse. */
  isLarge?: boolean;
}

export function toDraftPair(pair: Pair): DraftPair {
  return { title: pair.title, edited: pair.edited, language: languageOf(pair.tags), body: readBody(pair) };
}

export function withEditSize(pair: Pair): DraftPair {
  const context = contextOf(pair);
  const alignment = align(lex(pair.title), lex(pair.edited));
  const added = alignment.changes.flatMap(({ kind, to }) => (kind === "wording" ? to.filter(hasSubstance) : []));
  const isLarge = added.length >= 3 || failedCheck(damageChecks, alignment, context) !== undefined;
  return { title: pair.title, edited: pair.edited, language: context.language, body: context.body, isLarge };
}

/** Nothing when the target is too long, or needs a slot's word that the input does not show. */
export function toExample(pair: DraftPair, tokenizer: Tokenizer, recipe: Recipe, slots: string[] = []): Example[] {
  const source = modelInput(pair, tokenizer, recipe, slots).ids;
  const target = [...tokenizer.encode(pair.edited, slots), specialIds.end];
  const isSlot = (id: number): boolean => id >= specialIds.firstSlot && id < specialIds.firstSlot + slots.length;
  const unreachable = target.some((id) => id === specialIds.unknown || (isSlot(id) && !source.includes(id)));
  return unreachable || target.length > recipe.outputTokens ? [] : [{ source, target }];
}

/** One pass over the pairs, with a share of the large edits. Each pass varies other pairs. */
export function* variedExamples(
  pairs: Iterable<DraftPair>,
  tokenizer: Tokenizer,
  recipe: Recipe,
  random: Random,
  largeEdits = 1,
): Generator<Example> {
  const { variation } = recipe;
  for (const pair of pairs) {
    const varied = { ...pair };
    if (random.chance(variation.noLanguage)) varied.language = undefined;
    if (random.chance(variation.noBody)) varied.body = { prose: "", code: "" };
    const titles = !pair.isLarge || random.chance(largeEdits) ? [pair.title] : [];
    if (pair.isLarge && varied.body.prose && random.chance(variation.noTitle)) titles.push("");
    if (random.chance(variation.finalTitle)) titles.push(pair.edited);
    for (const title of titles) {
      const slots = random.chance(variation.slot) ? wordsToHide(title, pair.edited, random) : [];
      yield* toExample({ ...varied, title }, tokenizer, recipe, slots);
    }
  }
}

function wordsToHide(title: string, edited: string, random: Random): string[] {
  const kept = new Set(edited.match(/[A-Za-z0-9]+/g));
  const shared = [...new Set(title.match(/[A-Za-z0-9]+/g))].filter((word) => kept.has(word) && !isFunctionWord(word));
  const share = random.next();
  return shared.filter(() => random.chance(share)).slice(0, 8);
}
