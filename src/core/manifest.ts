import * as v from "valibot";
import { RetitleError } from "./errors.js";
import { newerFormat } from "./format-version.js";

export const modelFormatVersion = 1;
export const manifestFile = "manifest.json";
export const runtimeFiles = { encoder: "encoder.onnx", decoder: "decoder.onnx", tokenizer: "tokenizer.json" };
/** A folder without it ranks by the other features alone. */
export const editCountsFile = "edit-counts.json";

const count = v.pipe(v.number(), v.integer(), v.minValue(1));
const weights = v.record(v.string(), v.number());
export const filesSchema = v.record(
  v.pipe(v.string(), v.regex(/^\w[\w.-]*$/)),
  v.object({ bytes: v.number(), sha256: v.string() }),
);

const manifestSchema = v.looseObject({
  format: v.literal("retitle-model"),
  formatVersion: v.literal(modelFormatVersion),
  backbone: v.string(),
  precision: v.picklist(["int8", "fp32"]),
  network: v.object({ decoderLayers: count, heads: count, headSize: count }),
  text: v.object({ inputTokens: count, outputTokens: count }),
  /** The weight of each feature of a candidate, and of the verdict. A feature that is absent weighs nothing. */
  ranking: weights,
  verdict: weights,
  probe: v.optional(v.object({ offset: v.number(), weights: v.array(v.number()) })),
  files: filesSchema,
});

export type Manifest = v.InferOutput<typeof manifestSchema>;

export function parseManifest(value: unknown): Manifest {
  const newer = newerFormat(value, modelFormatVersion);
  if (newer) throw new RetitleError(`it ${newer}`);
  const result = v.safeParse(manifestSchema, value);
  if (!result.success) {
    throw new RetitleError(`${manifestFile} has no valid "${v.getDotPath(result.issues[0]) ?? "format"}"`);
  }
  const unlisted = Object.values(runtimeFiles).find((file) => !(file in result.output.files));
  if (unlisted) throw new RetitleError(`${manifestFile} does not list ${unlisted}`);
  const { probe, network } = result.output;
  if (probe && probe.weights.length !== network.heads * network.headSize) {
    throw new RetitleError(`${manifestFile} has no valid "probe.weights"`);
  }
  return result.output;
}
