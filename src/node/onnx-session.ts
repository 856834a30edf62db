import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { messageOf, RetitleError } from "../core/errors.js";
import { defaultThreads, type Session, sessionOptions, wrapSession } from "../core/search/session.js";
import { hasExactSums, type NativeRuntime } from "./exact-sums.js";
import { packagePath } from "./package-root.js";
import { openWasmSession } from "./wasm-session.js";

let exactSums: Promise<boolean> | undefined;

/** In the native runtime if it loads, and else in WebAssembly. `RETITLE_RUNTIME` insists on one. */
export async function openSession(path: string, threads = defaultThreads(availableParallelism())): Promise<Session> {
  const ort = nativeRuntime();
  if (!ort) return openWasmSession(path, threads);
  exactSums ??= hasExactSums(ort);
  const options = { ...sessionOptions(!(await exactSums)), intraOpNumThreads: threads };
  return wrapSession(ort, await ort.InferenceSession.create(path, options));
}

function nativeRuntime(): NativeRuntime | undefined {
  const wanted = process.env.RETITLE_RUNTIME || "auto";
  if (wanted === "wasm") return undefined;
  if (wanted !== "auto" && wanted !== "native")
    throw new RetitleError(`RETITLE_RUNTIME must be auto, native or wasm, not "${wanted}"`);
  process.env.ORT_DISABLE_TELEMETRY = "1";
  try {
    // Loaded late, so that rules alone never pay for it, and unseen by bundlers, which cannot take in a native library.
    return createRequire(packagePath("package.json"))("onnxruntime-node");
  } catch (error) {
    if (wanted === "auto") return undefined;
    const [cause] = messageOf(error).split("\n");
    throw new RetitleError(`RETITLE_RUNTIME is native, and onnxruntime-node does not load: ${cause}`);
  }
}
