import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import * as v from "valibot";
import { RetitleError } from "../../core/errors.js";
import { copyMode } from "../files/atomic.js";
import { entriesOf, isDesktopLitter } from "../files/free-folder.js";
import { move, removeFolder } from "../files/held-files.js";
import { readVersionedJson } from "../files/versioned-json.js";

export const datasetFormat = { format: "retitle-dataset", formatVersion: 1 } as const;
export const datasetManifest = "manifest.json";
/** The questions whose title never changed. */
export const postsFile = "posts.jsonl";

const ownFile = /^(?:manifest\.json|posts\.jsonl|(?:train|valid|test)\.(?:jsonl|csv))$/;

/** Refuses a folder whose manifest is not a dataset's, or is of a newer format. A folder with none passes. */
export async function checkDatasetManifest(folder: string): Promise<void> {
  const path = join(folder, datasetManifest);
  const schema = v.object({ format: v.literal(datasetFormat.format), formatVersion: v.number() });
  if (existsSync(path)) await readVersionedJson(path, schema, "dataset's manifest", datasetFormat.formatVersion);
}

/** Only an earlier dataset is replaced, and only when nothing else has been put in its folder. */
export async function checkReplaceable(folder: string): Promise<void> {
  const names = (await entriesOf(folder)).filter((name) => !isDesktopLitter(name));
  const stranger = names.find((name) => !ownFile.test(name) || !names.includes(datasetManifest));
  if (stranger)
    throw new RetitleError(`${folder} holds ${stranger}, which retitle mine did not write; choose another --out`);
  await checkDatasetManifest(folder);
}

/** The old dataset is removed only once the new one stands in its place. */
export async function replaceFolder(fresh: string, folder: string): Promise<void> {
  await checkReplaceable(folder);
  const previous = `${resolve(folder)}.previous-${process.pid}`;
  const replaces = existsSync(folder);
  for (const name of replaces ? ["", ...(await entriesOf(fresh))] : []) {
    await copyMode(join(folder, name), join(fresh, name));
  }
  if (replaces) await move(folder, previous);
  await move(fresh, folder).catch(async (error) => {
    if (replaces) await move(previous, folder);
    throw error;
  });
  removeFolder(previous);
}
