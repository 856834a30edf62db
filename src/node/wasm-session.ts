import { readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { isSharedWeights, type Session, sessionOptions, wrapSession } from "../core/search/session.js";
import { checkPackageFound, packagePath } from "./package-root.js";

type WasmRuntime = typeof import("onnxruntime-web");

let loading: Promise<WasmRuntime> | undefined;

async function loadRuntime(threads: number): Promise<WasmRuntime> {
  checkPackageFound("the WebAssembly runtime");
  // The runtime's threads inherit Node's flags, and with this one Node refuses to start them from a file.
  const numThreads = process.execArgv.some((flag) => flag.startsWith("--input-type")) ? 1 : threads;
  const urlOf = (file: string): string => pathToFileURL(packagePath(`dist/runtime/${file}`)).href;
  const ort: WasmRuntime = await import(/* webpackIgnore: true */ /* @vite-ignore */ urlOf("node.mjs"));
  Object.assign(ort.env.wasm, { numThreads, wasmPaths: { mjs: urlOf("runtime.mjs"), wasm: urlOf("runtime.wasm") } });
  return ort;
}

/** All sessions of one JavaScript thread share the threads that the first one asked for. */
export async function openWasmSession(path: string, threads: number): Promise<Session> {
  loading ??= loadRuntime(threads);
  const ort = await loading;
  const folder = dirname(path);
  const weights = (await readdir(folder)).filter(isSharedWeights);
  const externalData = weights.map((file) => ({ path: file, data: join(folder, file) }));
  const options = { ...sessionOptions(), externalData };
  const session = wrapSession(ort, await ort.InferenceSession.create(await readFile(path), options));
  // This runtime never yields to the event loop, so a busy server would hear no request and no signal.
  return { ...session, run: (inputs) => setImmediate().then(() => session.run(inputs)) };
}
