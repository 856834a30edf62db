import type { Model } from "../model.js";
import { type Draft, type ModelInput, modelInput } from "../text/model-input.js";
import { specialIds, specialPieces } from "../text/tokenizer.js";
import { beamSearch, type Hypothesis, type SearchLimits } from "./beam-search.js";
import { type Effort, editSearch } from "./edit-search.js";
import { PrefixDecoder } from "./prefix-decoder.js";
import { TitleTrack } from "./title-track.js";

export interface EditRequest extends Effort {
  /** Titles that are scored however unlikely they are. The first is the draft's own. */
  seeds: string[];
}

/** Titles with their log probabilities, likeliest first. */
export type Outputs = Map<string, number>;

/** The model's reading of a batch of drafts. A search gives its outputs for every draft. */
export interface Reading {
  /** The encoder's mean output over a draft's title. */
  pooledEmbedding(draft: number): Float32Array;
  edit(requests: readonly EditRequest[]): Promise<{ outputs: Outputs; rewordingProbability: number }[]>;
  /** For drafts with no title to start from. */
  write(beams: number): Promise<Outputs[]>;
}

export async function readDrafts({ manifest, tokenizer, network }: Model, drafts: readonly Draft[]): Promise<Reading> {
  const inputs = drafts.map((draft) => modelInput(draft, tokenizer, manifest.text));
  const limits = inputs.map((input) => limitsFor(input, manifest.text.outputTokens));
  const decoder = await PrefixDecoder.encode(
    network,
    inputs.map(({ ids }) => ids),
  );
  function byTitle(hypotheses: Hypothesis[], index: number, known = new Map<string, string>()): Outputs {
    const titles: Outputs = new Map();
    for (const { tokens, logProbability } of hypotheses) {
      const title = known.get(tokens.join()) ?? tokenizer.decode(tokens, inputs[index]!.slots).trim();
      if (!titles.has(title)) titles.set(title, logProbability);
    }
    return titles;
  }

  return {
    pooledEmbedding(draft) {
      const { ids, titleIds } = inputs[draft]!;
      const titleEnd = ids.indexOf(specialIds.body);
      return decoder.pooledEmbedding(draft, titleEnd - titleIds.length, titleEnd);
    },
    async edit(requests) {
      const tasks = requests.map(({ seeds, ...effort }, index) => ({
        ...limits[index]!,
        ...effort,
        track: new TitleTrack(inputs[index]!.titleIds, tokenizer),
        seeds: seeds.map((title) => tokenizer.encode(title, [...inputs[index]!.slots])),
      }));
      return (await editSearch(decoder, tasks)).map(({ outputs, rewordingProbability }, index) => {
        // A seed with more unknown words than there are slots would not decode to itself.
        const seeds = tasks[index]!.seeds.map((tokens, at) => [tokens.join(), requests[index]!.seeds[at]!] as const);
        return { outputs: byTitle(outputs, index, new Map(seeds.reverse())), rewordingProbability };
      });
    },
    write: async (beams) => (await beamSearch(decoder, limits, beams)).map((found, index) => byTitle(found, index)),
  };
}

function limitsFor({ ids, titleIds }: ModelInput, outputTokens: number): SearchLimits {
  return {
    maxTokens: Math.max(outputTokens, Math.min(titleIds.length + 8, 2 * outputTokens)),
    allows: (token) =>
      token >= specialPieces.length ||
      token === specialIds.end ||
      (token >= specialIds.firstSlot && ids.includes(token)),
  };
}
