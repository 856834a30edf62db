import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { RetitleError } from "../core/errors.js";

export type Split = "train" | "valid" | "test";

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function splitIn(folder: string, split: Split): string | undefined {
  return [`${split}.jsonl`, `${split}.csv`].map((name) => join(folder, name)).find((path) => existsSync(path));
}

/** A file stands for itself, and a dataset's folder for one of its splits. */
export function requireSplit(path: string, split: Split): string {
  const file = isFolder(path) ? splitIn(path, split) : path;
  if (!file)
    throw new RetitleError(`the folder ${path} has no ${split}.jsonl or ${split}.csv; name the pair file itself`);
  return file;
}
