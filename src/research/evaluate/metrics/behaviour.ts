import { plainWords, variantKey } from "../../../core/text/words.js";
import type { Pair } from "../../../node/posts/questions.js";
import { areaUnderCurve } from "../statistics/cliffs-delta.js";
import { mean } from "../statistics/summary.js";
import { type Prediction, titlesOf } from "../systems/system.js";
import { type DamageKind, damageFinder, damageKinds } from "./damage.js";

/** What the paper's metrics leave out. Shares are in percent, and null where there is nothing to measure. */
export interface Behaviour {
  unchangedFirst: number;
  /** Among the first five, leaving out the title itself and counting cosmetic variants once. */
  distinctPerList: number;
  rewordedPairs: number;
  /** Exact match ignoring case and punctuation, on the pairs whose wording changed. */
  looseEm1: number | null;
  looseEm5: number | null;
  /** The share of first suggestions with each kind of damage, and of lists with any in their first five. */
  damage: Record<DamageKind | "any" | "anyInFive", number>;
  verdict: { auc: number; originalsFlagged: number; finalsKept: number; originalsInTopTenth: number } | null;
}

const percent = (flags: readonly boolean[]): number => 100 * mean(flags.map(Number));
const wording = (title: string): string => plainWords(title).join("");

export function behaviourOf(pairs: readonly Pair[], predictions: readonly Prediction[]): Behaviour {
  const items = pairs.map((pair, index) => ({ pair, titles: titlesOf(pair, predictions[index]!).slice(0, 5) }));
  const looseRanks = items
    .map(({ pair, titles }) => ({ before: wording(pair.title), after: wording(pair.edited), titles }))
    .filter(({ before, after }) => before !== after)
    .map(({ after, titles }) => titles.findIndex((title) => wording(title) === after));
  const looseWithin = (limit: number): number | null =>
    looseRanks.length > 0 ? percent(looseRanks.map((rank) => rank >= 0 && rank < limit)) : null;
  const damages = items.map(({ pair, titles }) => titles.map(damageFinder(pair)));
  const byKind = damageKinds.map((kind) => [kind, percent(damages.map(([first]) => first!.includes(kind)))]);

  return {
    unchangedFirst: percent(items.map(({ pair, titles }) => titles[0]!.trim() === pair.title.trim())),
    distinctPerList: mean(
      items.map(
        ({ pair, titles }) =>
          new Set(titles.filter((title) => title && title.trim() !== pair.title.trim()).map(variantKey)).size,
      ),
    ),
    rewordedPairs: looseRanks.length,
    looseEm1: looseWithin(1),
    looseEm5: looseWithin(5),
    damage: {
      ...(Object.fromEntries(byKind) as Record<DamageKind, number>),
      any: percent(damages.map(([first]) => first!.length > 0)),
      anyInFive: percent(damages.map((list) => list.flat().length > 0)),
    },
    verdict: verdictQuality(
      predictions.filter((_, index) => pairs[index]!.title.trim() !== pairs[index]!.edited.trim()),
    ),
  };
}

function verdictQuality(predictions: readonly Prediction[]): Behaviour["verdict"] {
  const originals = predictions.flatMap(({ editProbability }) => editProbability ?? []);
  const finals = predictions.flatMap(({ finalEditProbability }) => finalEditProbability ?? []);
  if (predictions.length === 0 || Math.min(originals.length, finals.length) < predictions.length) return null;
  return {
    auc: areaUnderCurve(originals, finals),
    originalsFlagged: percent(originals.map((probability) => probability >= 0.5)),
    finalsKept: percent(finals.map((probability) => probability < 0.5)),
    originalsInTopTenth: originalsInTopTenth(originals, finals),
  };
}

/** Of a worklist of both. Titles that tie at the cut share the places left, so that their order cannot matter. */
function originalsInTopTenth(originals: readonly number[], finals: readonly number[]): number {
  const all = [...originals, ...finals].sort((a, b) => b - a);
  const places = Math.ceil(all.length / 10);
  const cut = all[places - 1]!;
  const above = (values: readonly number[]): number => values.filter((value) => value > cut).length;
  const tied = (values: readonly number[]): number => values.filter((value) => value === cut).length;
  return (100 * (above(originals) + ((places - above(all)) * tied(originals)) / tied(all))) / places;
}
