import { specialIds } from "../text/tokenizer.js";
import { type Prediction, type Prefix, type PrefixDecoder, startPrefix, tokensOf } from "./prefix-decoder.js";

export interface Hypothesis {
  /** Without the end token. */
  tokens: number[];
  logProbability: number;
}

export interface SearchLimits {
  /** The decoder's first token, which chooses its mode. The default is that of a fix. */
  startToken?: number | undefined;
  maxTokens: number;
  allows(token: number): boolean;
}

interface Beam {
  prefix: Prefix;
  score: number;
}

/**
 * The likeliest outputs for each source, best first: the same as Transformers' `generate` finds with no length
 * penalty, except that an output cut off by `maxTokens` is dropped.
 */
export async function beamSearch(
  decoder: PrefixDecoder,
  limits: readonly SearchLimits[],
  width: number,
): Promise<Hypothesis[][]> {
  const searches = limits.map((limit) => new Search(limit, width));
  while (searches.some((search) => search.beams.length > 0)) {
    const prefixes = searches.map((search) => search.beams.map((beam) => beam.prefix));
    const predictions = await decoder.predict(prefixes, 2 * width);
    for (const [source, search] of searches.entries()) search.advance(predictions[source]!);
  }
  return searches.map((search) => search.finished);
}

class Search {
  beams: Beam[];
  finished: Hypothesis[] = [];
  #length = 0;

  constructor(
    readonly limits: SearchLimits,
    readonly width: number,
  ) {
    this.beams = [{ prefix: startPrefix(limits.startToken), score: 0 }];
  }

  advance(predictions: readonly Prediction[]): void {
    const extensions: Beam[] = [];
    for (const [index, { topTokens, topScores }] of predictions.entries()) {
      const { prefix: parent, score } = this.beams[index]!;
      for (let rank = 0; rank < topTokens.length; rank++) {
        const token = topTokens[rank]!;
        if (this.limits.allows(token)) extensions.push({ prefix: { token, parent }, score: score + topScores[rank]! });
      }
    }
    extensions.sort((a, b) => b.score - a.score);

    for (const { prefix, score } of extensions.slice(0, this.width)) {
      if (prefix.token === specialIds.end)
        this.finished.push({ tokens: tokensOf(prefix.parent!), logProbability: score });
    }
    this.finished = this.finished.sort((a, b) => b.logProbability - a.logProbability).slice(0, this.width);

    // A score only falls as a title grows, so a beam below the last finished title can never replace it.
    const floor = this.finished[this.width - 1]?.logProbability ?? Number.NEGATIVE_INFINITY;
    const open = extensions.filter(({ prefix, score }) => prefix.token !== specialIds.end && score > floor);
    this.#length += 1;
    this.beams = this.#length < this.limits.maxTokens ? open.slice(0, this.width) : [];
  }
}
