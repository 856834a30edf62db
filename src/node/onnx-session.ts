import { availableParallelism } from "node:os";
import type { Session, Tensor } from "../core/search/session.js";

/** A decoder step is too small to gain from more threads than this. */
const defaultThreadLimit = 4;

export async function openSession(path: string, threads?: number): Promise<Session> {
  process.env.ORT_DISABLE_TELEMETRY = "1";
  // Loaded late, so that rules alone never pay for the native library.
  const ort = await import("onnxruntime-node");
  const session = await ort.InferenceSession.create(path, {
    intraOpNumThreads: threads ?? Math.min(defaultThreadLimit, availableParallelism()),
    // Shapes change at every step, so a plan of memory would never be used twice.
    enableMemPattern: false,
    extra: {
      session: {
        // Otherwise the encoder's idle threads keep spinning on the cores that the decoder needs.
        force_spinning_stop: "1",
        // On x64 CPUs without VNNI the fast 8-bit kernel overflows, and would give other answers than elsewhere.
        x64quantprecision: "1",
      },
    },
    logSeverityLevel: 3,
  });
  return {
    async run(inputs) {
      const feeds = Object.entries(inputs).map(([name, { data, dims }]) => [name, new ort.Tensor(data, dims)]);
      return (await session.run(Object.fromEntries(feeds))) as Record<string, Tensor>;
    },
    release: () => session.release(),
  };
}
