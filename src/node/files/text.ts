import { createReadStream } from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { messageOf, RetitleError } from "../../core/errors.js";

const causes: Record<string, string> = {
  ENOENT: "no such file or folder",
  EISDIR: "it is a folder, not a file",
  ENOTDIR: "a part of the path is not a folder",
  EACCES: "permission denied",
  EROFS: "the file system is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file is larger than the system allows",
  Z_BUF_ERROR: "the gzip file is cut short",
  Z_DATA_ERROR: "it is not a whole gzip file",
  ERR_ENCODING_INVALID_ENCODED_DATA: "it is not UTF-8 text; save it with the encoding UTF-8",
};

/** A system error in the user's words. */
export function causeOf(error: unknown): string {
  return causes[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
}

export function displayName(path: string): string {
  return path === "-" ? "standard input" : path;
}

/** The text of a file, of a `.gz` file or of standard input (`-`), piece by piece. */
export async function* readText(path: string): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  try {
    const file: Readable = path === "-" ? process.stdin : createReadStream(path);
    const bytes = /\.gz$/i.test(path) ? pipeline(file, createGunzip(), () => {}) : file;
    for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  } catch (error) {
    throw new RetitleError(`cannot read ${displayName(path)}: ${causeOf(error)}`);
  }
}

/** A whole file, refused as soon as it passes `maxBytes`. */
export async function readLimitedText(path: string, maxBytes: number): Promise<string> {
  let text = "";
  for await (const chunk of readText(path)) {
    text += chunk;
    if (text.length > maxBytes)
      throw new RetitleError(`${displayName(path)} is over the limit of ${maxBytes / 1e6} MB`);
  }
  return text;
}

/** Room for the largest body, with every character escaped. */
export const maxRowCharacters = 8_000_000;

/** Lines without their endings. A line over the limit is `undefined`, and is never held in memory. */
export async function* readLines(path: string): AsyncGenerator<string | undefined> {
  let pending: string | undefined = "";
  let afterReturn = false;
  for await (const chunk of readText(path)) {
    const parts = (afterReturn ? chunk.replace(/^\n/, "") : chunk).split(/\r\n|\n|\r/);
    afterReturn = chunk.endsWith("\r");
    for (const [index, part] of parts.entries()) {
      if (index > 0) {
        yield pending;
        pending = "";
      }
      if (pending !== undefined) pending = pending.length + part.length > maxRowCharacters ? undefined : pending + part;
    }
  }
  if (pending !== "") yield pending;
}
