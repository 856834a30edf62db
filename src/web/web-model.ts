import * as ort from "onnxruntime-web/wasm";
import { RetitleError } from "../core/errors.js";
import { parseManifest } from "../core/manifest.js";
import { assembleModel, type Model } from "../core/model.js";
import { defaultThreads, isSharedWeights, sessionOptions, wrapSession } from "../core/search/session.js";
import { fetchFile, parseJsonFile } from "./site-files.js";

export interface WebModelOptions {
  /** Used only where `crossOriginIsolated`. `auto` is the number of cores, and 4 at most. The first model to open sets it. */
  threads?: number | "auto" | undefined;
  /**
   * The script that threads run: a copy of onnxruntime-web's `ort-wasm-simd-threaded.mjs`. The default is the binary's
   * URL with `.js` for `.wasm`. One thread needs none.
   */
  loaderUrl?: string | undefined;
}

/** Opens the model beside a manifest, in WebAssembly. Every URL is absolute, and of this origin. */
export async function openWebModel(
  manifestUrl: string,
  wasmUrl: string,
  { threads = 1, loaderUrl = wasmUrl.replace(/\.wasm$/, ".js") }: WebModelOptions = {},
): Promise<Model> {
  const urlOf = (file: string): URL => new URL(file, manifestUrl);
  const manifest = parseManifest(parseJsonFile(urlOf(manifestUrl), await fetchFile(urlOf(manifestUrl))));
  const [wasmBinary, ...downloads] = await Promise.all([
    fetchBinary(new URL(wasmUrl)),
    ...Object.entries(manifest.files).map(([file, expected]) => fetchFile(urlOf(file), expected)),
  ]);
  const files = new Map(Object.keys(manifest.files).map((file, at) => [file, downloads[at]!]));

  const wanted = threads === "auto" ? defaultThreads(navigator.hardwareConcurrency) : threads;
  const numThreads = globalThis.crossOriginIsolated ? wanted : 1;
  // A service worker may import no script, so one thread runs on the bundled loader and a binary given as bytes.
  Object.assign(ort.env.wasm, { numThreads, wasmBinary }, numThreads > 1 && { wasmPaths: { mjs: loaderUrl } });
  const externalData = [...files].filter(([path]) => isSharedWeights(path)).map(([path, data]) => ({ path, data }));

  return assembleModel(manifest, {
    readJson: async (file) => parseJsonFile(urlOf(file), files.get(file)!),
    openSession: async (file) =>
      wrapSession(ort, await ort.InferenceSession.create(files.get(file)!, { ...sessionOptions(), externalData })),
  });
}

async function fetchBinary(url: URL): Promise<Uint8Array> {
  const bytes = await fetchFile(url);
  if (new TextDecoder().decode(bytes.subarray(0, 4)) !== "\0asm")
    throw new RetitleError(`${url} is damaged: it is not WebAssembly`);
  return bytes;
}
