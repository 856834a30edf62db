import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { RetitleError } from "../../core/errors.js";
import { causeOf } from "./text.js";

/** Writes beside the file and renames, so that a failed or killed run leaves the old file whole. */
export async function writeAtomically(
  path: string,
  content: string | Iterable<string> | AsyncIterable<string>,
): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(partial, content, { flush: true });
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw error instanceof RetitleError ? error : new RetitleError(`cannot write ${path}: ${causeOf(error)}`);
  }
}

export function writeJson(path: string, value: unknown): Promise<void> {
  return writeAtomically(path, `${JSON.stringify(value, null, 2)}\n`);
}

/** Joins small texts, since a write for each is slow. */
export function* inBlocks(texts: Iterable<string>): Generator<string> {
  let block = "";
  for (const text of texts) {
    block += text;
    if (block.length < 1 << 16) continue;
    yield block;
    block = "";
  }
  yield block;
}

export function jsonLines(values: Iterable<unknown>): Generator<string> {
  function* lines(): Generator<string> {
    for (const value of values) yield `${JSON.stringify(value)}\n`;
  }
  return inBlocks(lines());
}
