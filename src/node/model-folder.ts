import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { messageOf, RetitleError } from "../core/errors.js";
import { type Manifest, manifestFile, parseManifest, runtimeFiles } from "../core/manifest.js";
import type { Model } from "../core/model.js";
import { type Piece, Tokenizer } from "../core/text/tokenizer.js";
import { fingerprint } from "../files/hash.js";
import { causeOf } from "../files/text.js";
import { openSession } from "./onnx-session.js";
import { packagePath } from "./package-root.js";

export const defaultModelFolder = packagePath("model");

/** The manifest, once every file that it lists is found whole. */
export async function checkModelFolder(folder: string): Promise<Manifest> {
  try {
    const manifest = parseManifest(await readManifest(folder));
    await Promise.all(Object.entries(manifest.files).map(([file, expected]) => checkFile(folder, file, expected)));
    return manifest;
  } catch (error) {
    throw new RetitleError(`cannot use the model in ${folder}: ${causeOf(error)}`);
  }
}

async function readManifest(folder: string): Promise<unknown> {
  if (!(await stat(folder)).isDirectory()) throw new RetitleError("it is a file, and a model is a folder");
  const text = await readFile(join(folder, manifestFile), "utf8").catch((error) => {
    throw new RetitleError(error.code === "ENOENT" ? `it has no ${manifestFile}` : causeOf(error));
  });
  try {
    return JSON.parse(text);
  } catch {
    throw new RetitleError(`${manifestFile} is damaged: it is not valid JSON`);
  }
}

async function checkFile(folder: string, file: string, expected: Manifest["files"][string]): Promise<void> {
  const { bytes, sha256 } = await fingerprint(join(folder, file)).catch((error) => {
    throw new RetitleError(error.code === "ENOENT" ? `${file} is missing` : `${file}: ${causeOf(error)}`);
  });
  if (bytes !== expected.bytes)
    throw new RetitleError(`${file} is damaged: it has ${bytes} bytes, not ${expected.bytes}`);
  if (sha256 !== expected.sha256)
    throw new RetitleError(`${file} is damaged: its checksum differs from the manifest's`);
}

export async function readPieces(folder: string): Promise<Piece[]> {
  return JSON.parse(await readFile(join(folder, runtimeFiles.tokenizer), "utf8")).model.vocab;
}

export async function openModel(folder: string, threads?: number): Promise<Model> {
  const manifest = await checkModelFolder(folder);
  try {
    const [encoder, decoder, pieces] = await Promise.all([
      openSession(join(folder, runtimeFiles.encoder), threads),
      openSession(join(folder, runtimeFiles.decoder), threads),
      readPieces(folder),
    ]);
    const { decoderLayers, heads, headSize } = manifest.network;
    return {
      manifest,
      tokenizer: new Tokenizer(pieces),
      network: { encoder, decoder, stateSize: 2 * decoderLayers * heads * headSize },
      release: async () => void (await Promise.all([encoder.release(), decoder.release()])),
    };
  } catch (error) {
    throw new RetitleError(`cannot load the model in ${folder}: ${messageOf(error)}`);
  }
}
