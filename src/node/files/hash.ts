import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { RetitleError } from "../../core/errors.js";
import { damageTo, type Fingerprint } from "../../core/fingerprint.js";
import { causeOf } from "./text.js";

export async function fingerprint(path: string): Promise<Fingerprint> {
  const hash = createHash("sha256");
  let bytes = 0;
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 }) as AsyncIterable<Buffer>) {
    hash.update(chunk);
    bytes += chunk.length;
  }
  return { bytes, sha256: hash.digest("hex") };
}

export async function fingerprintFolder(folder: string): Promise<Record<string, Fingerprint>> {
  const names = (await readdir(folder)).sort();
  return Object.fromEntries(
    await Promise.all(names.map(async (name) => [name, await fingerprint(join(folder, name))])),
  );
}

export async function checkFiles(folder: string, files: Record<string, Fingerprint>): Promise<void> {
  await Promise.all(Object.entries(files).map(([file, expected]) => checkFile(folder, file, expected)));
}

async function checkFile(folder: string, file: string, expected: Fingerprint): Promise<void> {
  const { bytes, sha256 } = await fingerprint(join(folder, file)).catch((error) => {
    throw new RetitleError(error.code === "ENOENT" ? `${file} is missing` : `${file}: ${causeOf(error)}`);
  });
  const damage = damageTo(bytes, sha256, expected);
  if (damage) throw new RetitleError(`${file} is damaged: ${damage}`);
}

/** A short checksum that tells one value from another. */
export function checksumOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 12);
}
