import type { Model } from "../model.js";
import { type Draft, type ModelInput, modelInput } from "../text/model-input.js";
import { specialIds, specialPieces } from "../text/tokenizer.js";
import { beamSearch, type Hypothesis, type SearchLimits } from "./beam-search.js";
import { type Effort, editSearch } from "./edit-search.js";
import { PrefixDecoder } from "./prefix-decoder.js";
import { SlightEdits } from "./slight-edits.js";
import { TitleTrack } from "./title-track.js";

export interface EditRequest extends Effort {
  /** Titles that are scored however unlikely they are. The first is the draft's own. */
  seeds: string[];
  /** Only respellings and changes of small words are looked for. */
  onlySlight?: boolean | undefined;
}

/** Titles with their log probabilities, likeliest first. */
export type Outputs = Map<string, number>;

/** The model's reading of a batch of drafts. A search gives its outputs for every draft. */
export interface Reading {
  /** The encoder's mean output over a draft's title. */
  pooledEmbedding(draft: number): Float32Array;
  edit(requests: readonly EditRequest[]): Promise<{ outputs: Outputs; rewordingProbability: number }[]>;
  /** Beam search, in the rewrite mode for a draft that has a title. */
  write(beams: number): Promise<Outputs[]>;
  /** The log probability of each title as one that `write` could give. */
  score(titles: readonly string[]): Promise<Outputs[]>;
}

export async function readDrafts(
  { manifest, tokenizer, network }: Model,
  drafts: readonly Draft[],
  inputTokens = manifest.text.inputTokens,
): Promise<Reading> {
  const inputs = drafts.map((draft) => modelInput(draft, tokenizer, { ...manifest.text, inputTokens }));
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

  async function edit(requests: readonly EditRequest[], ownLimits = limits): ReturnType<Reading["edit"]> {
    const tasks = requests.map(({ seeds, wanted, reach, onlySlight }, index) => ({
      ...ownLimits[index]!,
      wanted,
      reach,
      slight: onlySlight ? new SlightEdits(inputs[index]!.titleIds, tokenizer) : undefined,
      track: new TitleTrack(inputs[index]!.titleIds, tokenizer),
      seeds: seeds.map((title) => tokenizer.encode(title, [...inputs[index]!.slots])),
    }));
    return (await editSearch(decoder, tasks)).map(({ outputs, rewordingProbability }, index) => {
      // A seed with more unknown words than there are slots would not decode to itself.
      const seeds = tasks[index]!.seeds.map((tokens, at) => [tokens.join(), requests[index]!.seeds[at]!] as const);
      return { outputs: byTitle(outputs, index, new Map(seeds.reverse())), rewordingProbability };
    });
  }
  const writing = limits.map((limit, index) => ({ ...limit, ...writingLimits(inputs[index]!) }));
  let written = drafts.map((): Outputs => new Map());

  return {
    pooledEmbedding(draft) {
      const { ids, titleIds } = inputs[draft]!;
      const titleEnd = ids.indexOf(specialIds.body);
      return decoder.pooledEmbedding(draft, titleEnd - titleIds.length, titleEnd);
    },
    edit,
    async write(beams) {
      written = (await beamSearch(decoder, writing, beams)).map((found, index) => byTitle(found, index));
      return written;
    },
    async score(titles) {
      const unknown = written.map((known) => ({
        seeds: titles.filter((title) => !known.has(title)),
        wanted: 0,
        reach: 0,
      }));
      return (await edit(unknown, writing)).map(({ outputs }, index) => new Map([...written[index]!, ...outputs]));
    },
  };
}

/** Left to itself the model writes short titles, and rewrites one by adding a word at most. */
function writingLimits({ titleIds }: ModelInput): Partial<SearchLimits> {
  if (titleIds.length === 0) return { lengthPenalty: 0.5 };
  // The decoder rewrites when it starts from this token.
  return { startToken: specialIds.body, lengthPenalty: 1, minTokens: Math.min(titleIds.length + 5, 24) };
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
