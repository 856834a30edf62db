import { type EditCounts, EditRates } from "./choose/edit-rates.js";
import { editCountsFile, type Manifest, runtimeFiles } from "./manifest.js";
import type { Network, Session } from "./search/session.js";
import { type Piece, Tokenizer } from "./text/tokenizer.js";

export interface Model {
  manifest: Manifest;
  tokenizer: Tokenizer;
  readonly editRates: EditRates | undefined;
  network: Network;
  release(): Promise<void>;
}

/** How a host reads the files of a model folder. */
export interface ModelFiles {
  readText(file: string): Promise<string>;
  openSession(file: string): Promise<Session>;
}

export function piecesIn(tokenizerJson: unknown): Piece[] {
  return (tokenizerJson as { model: { vocab: Piece[] } }).model.vocab;
}

export async function assembleModel(manifest: Manifest, { readText, openSession }: ModelFiles): Promise<Model> {
  const tokenizer = new Tokenizer(piecesIn(JSON.parse(await readText(runtimeFiles.tokenizer))));
  const counts = editCountsFile in manifest.files ? await readText(editCountsFile) : undefined;
  const encoder = await openSession(runtimeFiles.encoder);
  const decoder = await openSession(runtimeFiles.decoder);
  const { decoderLayers, heads, headSize } = manifest.network;
  let editRates: EditRates | undefined;
  return {
    manifest,
    tokenizer,
    // Few answers need them, and the first would wait for them.
    get editRates() {
      editRates ??= counts === undefined ? undefined : new EditRates(JSON.parse(counts) as EditCounts);
      return editRates;
    },
    network: { encoder, decoder, stateSize: 2 * decoderLayers * heads * headSize },
    release: async () => void (await Promise.all([encoder.release(), decoder.release()])),
  };
}
