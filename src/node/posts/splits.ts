import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { RetitleError } from "../../core/errors.js";
import { checkDatasetManifest } from "./dataset-folder.js";

export const splitNames = ["train", "valid", "test"] as const;
export type Split = (typeof splitNames)[number];

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function splitIn(folder: string, split: Split): string | undefined {
  return [`${split}.jsonl`, `${split}.csv`].map((name) => join(folder, name)).find((path) => existsSync(path));
}

/** A file stands for itself, and a dataset's folder for one of its splits. */
export async function requireSplit(path: string, split: Split): Promise<string> {
  if (isFolder(path)) await checkDatasetManifest(path);
  const file = isFolder(path) ? splitIn(path, split) : path;
  if (!file)
    throw new RetitleError(`the folder ${path} has no ${split}.jsonl or ${split}.csv; name the pair file itself`);
  return file;
}
