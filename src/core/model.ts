import type { Manifest } from "./manifest.js";
import { beamSearch } from "./search/beam-search.js";
import { PrefixDecoder } from "./search/prefix-decoder.js";
import { scoreOutputs } from "./search/score-outputs.js";
import type { Network } from "./search/session.js";
import { type Draft, type ModelInput, modelInput } from "./text/model-input.js";
import { specialIds, specialPieces, type Tokenizer } from "./text/tokenizer.js";

export interface Model {
  manifest: Manifest;
  tokenizer: Tokenizer;
  network: Network;
  release(): Promise<void>;
}

/** The model's reading of a batch of drafts. Each method answers for every draft, in order. */
export interface Reading {
  /** The likeliest titles, with their log probabilities. */
  write(beams: number): Promise<Map<string, number>[]>;
  score(titles: readonly string[][]): Promise<number[][]>;
}

export async function readDrafts({ manifest, tokenizer, network }: Model, drafts: readonly Draft[]): Promise<Reading> {
  const inputs = drafts.map((draft) => modelInput(draft, tokenizer, manifest.text.inputTokens));
  const decoder = await PrefixDecoder.encode(
    network,
    inputs.map(({ ids }) => ids),
  );
  return {
    async write(beams) {
      const limits = inputs.map((input) => ({
        maxTokens: Math.max(
          manifest.text.outputTokens,
          Math.min(input.titleIds.length + 8, 2 * manifest.text.outputTokens),
        ),
        allows: (token: number) => canWrite(token, input),
      }));
      return (await beamSearch(decoder, limits, beams)).map((hypotheses, index) => {
        const titles = new Map<string, number>();
        for (const { tokens, logProbability } of hypotheses) {
          const title = tokenizer.decode(tokens, inputs[index]!.slots).trim();
          if (!titles.has(title)) titles.set(title, logProbability);
        }
        return titles;
      });
    },
    score: (titles) =>
      scoreOutputs(
        decoder,
        titles.map((list, index) => list.map((title) => tokenizer.encode(title, [...inputs[index]!.slots]))),
      ),
  };
}

function canWrite(token: number, { ids }: ModelInput): boolean {
  return (
    token >= specialPieces.length || token === specialIds.end || (token >= specialIds.firstSlot && ids.includes(token))
  );
}
