import { existsSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { RetitleError } from "../core/errors.js";
import { filesSchema } from "../core/manifest.js";
import { checkFiles } from "./files/hash.js";
import { causeOf } from "./files/text.js";
import { readVersionedJson } from "./files/versioned-json.js";

export const baselineFile = "baseline.json";
export const baselineFormat = { format: "retitle-baseline", formatVersion: 1 } as const;

const schema = v.looseObject({
  format: v.literal(baselineFormat.format),
  formatVersion: v.literal(baselineFormat.formatVersion),
  preset: v.string(),
  backbone: v.nullable(v.string()),
  text: v.object({ input: v.picklist(["both", "title", "body"]), inputTokens: v.number() }),
  files: filesSchema,
  training: v.optional(v.looseObject({ result: v.optional(v.looseObject({ readsInput: v.optional(v.boolean()) })) })),
});

export type BaselineManifest = v.InferOutput<typeof schema>;

export function isBaselineFolder(folder: string): boolean {
  return existsSync(join(folder, baselineFile));
}

export function readBaselineManifest(folder: string): Promise<BaselineManifest> {
  return readVersionedJson(join(folder, baselineFile), schema, "baseline's manifest", baselineFormat.formatVersion);
}

/** The manifest, once every file that it lists is found whole. */
export async function checkBaselineFolder(folder: string): Promise<BaselineManifest> {
  const manifest = await readBaselineManifest(folder);
  await checkFiles(folder, manifest.files).catch((error) => {
    throw new RetitleError(`cannot use the baseline in ${folder}: ${causeOf(error)}`);
  });
  return manifest;
}
