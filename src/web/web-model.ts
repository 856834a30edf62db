import * as ort from "onnxruntime-web/wasm";
import { parseManifest } from "../core/manifest.js";
import { assembleModel, type Model } from "../core/model.js";
import type { Session, Tensor } from "../core/search/session.js";

/** Opens the model beside a manifest, in WebAssembly. Both URLs lie inside the extension, so nothing is fetched from the network. */
export async function openWebModel(manifestUrl: string, wasmUrl: string): Promise<Model> {
  const read = (file: string): Promise<Response> => fetch(new URL(file, manifestUrl));
  const bytesOf = async (file: string): Promise<Uint8Array> => new Uint8Array(await (await read(file)).arrayBuffer());
  const manifest = parseManifest(await (await read(manifestUrl)).json());
  // A service worker may start no threads and import no script, so the runtime gets its binary as bytes.
  ort.env.wasm.numThreads = 1;
  ort.env.wasm.wasmBinary = await bytesOf(wasmUrl);
  const sharedWeights = Object.keys(manifest.files).filter((file) => file.endsWith(".bin"));
  const externalData = await Promise.all(sharedWeights.map(async (path) => ({ path, data: await bytesOf(path) })));

  async function openSession(file: string): Promise<Session> {
    const session = await ort.InferenceSession.create(await bytesOf(file), { externalData, enableMemPattern: false });
    return {
      async run(inputs) {
        const feeds = Object.entries(inputs).map(([name, { data, dims }]) => [name, new ort.Tensor(data, dims)]);
        return (await session.run(Object.fromEntries(feeds))) as Record<string, Tensor>;
      },
      release: () => session.release(),
    };
  }

  return assembleModel(manifest, { readJson: async (file) => (await read(file)).json(), openSession });
}
