import { type EditCounts, EditRates } from "./choose/edit-rates.js";
import { editCountsFile, type Manifest, runtimeFiles } from "./manifest.js";
import type { Network, Session } from "./search/session.js";
import { type Piece, Tokenizer } from "./text/tokenizer.js";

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
