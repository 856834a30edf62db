import * as v from "valibot";
import { RetitleError } from "./errors.js";
import { newerFormat } from "./format-version.js";

export const modelFormatVersion = 2;
export const manifestFile = "manifest.json";
export const runtimeFiles = { encoder: "encoder.onnx", decoder: "decoder.onnx", tokenizer: "tokenizer.json" };
/** A folder without it ranks by the other features alone. */
export const editCountsFile = "edit-counts.json";

const count = v.pipe(v.number(), v.integer(), v.minValue(1));
/** A feature that is absent weighs nothing. */
const weights = v.record(v.string(), v.number());
const probe = v.optional(v.object({ offset: v.number(), weights: v.array(v.number()) }));
export const filesSchema = v.record(
  v.pipe(v.string(), v.regex(/^\w[\w.-]*$/)),
  v.object({ bytes: v.number(), sha256: v.string() }),
);

const chance = v.pipe(v.number(), v.minValue(0), v.maxValue(1));

const rewritingSchema = v.object({
  /** For whether a title needs new content. */
  weakness: weights,
  /** For which title to write when there is none. */
  writing: weights,
  /** For whether a reader would find a rewrite better than the title. */
  usefulness: weights,
  /** The same for an issue, with a title or none. Without it, an issue is weighed as a question is. */
  issueUsefulness: v.optional(weights),
  /**
   * The weakness from which a title is `middling` and `vague`, and the usefulness from which a rewrite is on offer for
   * each. A middling title's rewrite may `lead` from this product of the two.
   */
  thresholds: v.object({ middling: chance, vague: chance, offer: chance, offerForVague: chance, lead: chance }),
});

export type Rewriting = v.InferOutput<typeof rewritingSchema>;

const manifestSchema = v.looseObject({
  format: v.literal("retitle-model"),
  formatVersion: v.literal(modelFormatVersion),
  backbone: v.string(),
  precision: v.picklist(["int8", "fp32"]),
  network: v.object({ decoderLayers: count, heads: count, headSize: count }),
  text: v.object({
    inputTokens: count,
    /** The input's length for a rewrite, where it differs. */
    writingTokens: v.optional(count),
    /** Likewise for the default list's fix, and for the verdict on a title that the rules change. */
    fixTokens: v.optional(count),
    verdictTokens: v.optional(count),
    outputTokens: count,
    errorFirst: v.boolean(),
    /** The network has seen enough tidy titles to be given one with the rules' fixes already made. */
    rulesFirst: v.boolean(),
  }),
  /** What the network was trained to do: mend a title, rewrite one, and write one from the body alone. */
  modes: v.array(v.picklist(["fix", "rewrite", "write"])),
  /** For what an editor would write. */
  ranking: weights,
  /** For whether a reader would find a fix better than none, and the chance of that from which it is offered. */
  usefulness: v.object({
    weights,
    threshold: chance,
    /** The weights accept little but respellings and changes of small words, so nothing else is searched for. */
    onlySlight: v.optional(v.boolean()),
  }),
  /** Without it, the weights are those that need no model. */
  rewriting: v.optional(rewritingSchema),
  verdict: weights,
  /** The log odds that an editor would change the title. */
  probe,
  /** The log odds that it says too little. */
  rewriteProbe: probe,
  files: filesSchema,
});

export type Manifest = v.InferOutput<typeof manifestSchema>;

/** For a network whose fixes nobody has labelled: a fix is offered when the network is for each of its changes. */
export const unlabelledUsefulness: Manifest["usefulness"] = { weights: { leastSupport: 1 }, threshold: 0.5 };

export function parseManifest(value: unknown): Manifest {
  const newer = newerFormat(value, modelFormatVersion);
  if (newer) throw new RetitleError(`it ${newer}`);
  const result = v.safeParse(manifestSchema, v.is(version1Schema, value) ? fromVersion1(value) : value);
  if (!result.success) {
    throw new RetitleError(`${manifestFile} has no valid "${v.getDotPath(result.issues[0]) ?? "format"}"`);
  }
  const manifest = result.output;
  const unlisted = Object.values(runtimeFiles).find((file) => !(file in manifest.files));
  if (unlisted) throw new RetitleError(`${manifestFile} does not list ${unlisted}`);
  for (const name of ["probe", "rewriteProbe"] as const) {
    if (manifest[name] && manifest[name].weights.length !== manifest.network.heads * manifest.network.headSize)
      throw new RetitleError(`${manifestFile} has no valid "${name}.weights"`);
  }
  return manifest;
}

const version1Schema = v.looseObject({ formatVersion: v.literal(1) });

function fromVersion1(old: v.InferOutput<typeof version1Schema>): unknown {
  const renamed = ({ objection, ...rest }: Record<string, number>): object =>
    objection === undefined ? rest : { ...rest, rewordingProbability: objection };
  return {
    ...old,
    formatVersion: modelFormatVersion,
    text: { ...(old.text as object), errorFirst: false, rulesFirst: false },
    modes: ["fix", "write"],
    usefulness: unlabelledUsefulness,
    verdict: v.is(weights, old.verdict) ? renamed(old.verdict) : old.verdict,
  };
}
