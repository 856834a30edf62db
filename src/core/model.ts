import { editCountsFile, type Manifest, runtimeFiles } from "./manifest.js";
import { type EditCounts, EditRates } from "./ranking/edit-rates.js";
import { beamSearch, type Hypothesis, type SearchLimits } from "./search/beam-search.js";
import { editSearch } from "./search/edit-search.js";
import { PrefixDecoder } from "./search/prefix-decoder.js";
import type { Network, Session } from "./search/session.js";
import { TitleTrack } from "./search/title-track.js";
import { type Draft, type ModelInput, modelInput } from "./text/model-input.js";
import { type Piece, specialIds, specialPieces, Tokenizer } from "./text/tokenizer.js";

export interface Model {
  manifest: Manifest;
  tokenizer: Tokenizer;
  editRates: EditRates | undefined;
  network: Network;
  release(): Promise<void>;
}

/** How a host reads the files of a model folder. */
export interface ModelFiles {
  readJson(file: string): Promise<unknown>;
  openSession(file: string): Promise<Session>;
}

export function piecesIn(tokenizerJson: unknown): Piece[] {
  return (tokenizerJson as { model: { vocab: Piece[] } }).model.vocab;
}

export async function assembleModel(manifest: Manifest, { readJson, openSession }: ModelFiles): Promise<Model> {
  const tokenizer = new Tokenizer(piecesIn(await readJson(runtimeFiles.tokenizer)));
  const counts = editCountsFile in manifest.files ? ((await readJson(editCountsFile)) as EditCounts) : undefined;
  const encoder = await openSession(runtimeFiles.encoder);
  const decoder = await openSession(runtimeFiles.decoder);
  const { decoderLayers, heads, headSize } = manifest.network;
  return {
    manifest,
    tokenizer,
    editRates: counts && new EditRates(counts),
    network: { encoder, decoder, stateSize: 2 * decoderLayers * heads * headSize },
    release: async () => void (await Promise.all([encoder.release(), decoder.release()])),
  };
}

export interface EditRequest {
  /** Titles that are scored however unlikely they are. */
  seeds: string[];
  /** Titles of one group count as one find, and those of no group as none. */
  groupOf(title: string): string | undefined;
}

/** The model's reading of a batch of drafts. A search gives, for every draft, titles with their log probabilities. */
export interface Reading {
  /** The encoder's view of a draft's title, as one vector. */
  view(draft: number): Float32Array;
  edit(
    requests: readonly EditRequest[],
    wanted: number,
  ): Promise<{ scoreOf: Map<string, number>; objection: number }[]>;
  /** For drafts with no title to start from. */
  write(beams: number): Promise<Map<string, number>[]>;
}

export async function readDrafts({ manifest, tokenizer, network }: Model, drafts: readonly Draft[]): Promise<Reading> {
  const inputs = drafts.map((draft) => modelInput(draft, tokenizer, manifest.text.inputTokens));
  const limits = inputs.map((input) => limitsFor(input, manifest.text.outputTokens));
  const decoder = await PrefixDecoder.encode(
    network,
    inputs.map(({ ids }) => ids),
  );
  const decode = (tokens: number[], index: number): string => tokenizer.decode(tokens, inputs[index]!.slots).trim();
  function byTitle(hypotheses: Hypothesis[], index: number, known = new Map<string, string>()): Map<string, number> {
    const titles = new Map<string, number>();
    for (const { tokens, logProbability } of hypotheses) {
      const title = known.get(tokens.join()) ?? decode(tokens, index);
      if (!titles.has(title)) titles.set(title, logProbability);
    }
    return titles;
  }

  return {
    view(draft) {
      const { ids, titleIds } = inputs[draft]!;
      const titleEnd = ids.indexOf(specialIds.body);
      return decoder.meanMemory(draft, titleEnd - titleIds.length, titleEnd);
    },
    async edit(requests, wanted) {
      const tasks = requests.map(({ seeds, groupOf }, index) => ({
        ...limits[index]!,
        track: new TitleTrack(inputs[index]!.titleIds, tokenizer),
        seeds: seeds.map((title) => tokenizer.encode(title, [...inputs[index]!.slots])),
        groupOf: (tokens: number[]) => groupOf(decode(tokens, index)),
      }));
      return (await editSearch(decoder, tasks, wanted)).map(({ outputs, objection }, index) => {
        // A seed with more unknown words than there are slots would not decode to itself.
        const seeds = tasks[index]!.seeds.map((tokens, at) => [tokens.join(), requests[index]!.seeds[at]!] as const);
        return { scoreOf: byTitle(outputs, index, new Map(seeds.reverse())), objection };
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
