import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { RetitleError } from "../../core/errors.js";

export interface Entry {
  path: string;
  bytes: number;
}

let program: string | undefined;

export function sevenZip(): string {
  const candidates = process.env.RETITLE_7Z ? [process.env.RETITLE_7Z] : ["7zz", "7z", "7za"];
  program ??= candidates.find((name) => !spawnSync(name, ["i"], { stdio: "ignore" }).error);
  if (program) return program;
  throw new RetitleError(
    "reading a .7z needs 7-Zip on the PATH, or its path in RETITLE_7Z (apt install 7zip, brew install sevenzip). A folder of unpacked XML needs nothing",
  );
}

async function* output(command: string[], archive: string, entry?: string): AsyncGenerator<Buffer> {
  // -spd: a name is no wildcard. -p: an encrypted archive fails, and does not wait for a password.
  const child = spawn(sevenZip(), [...command, "-spd", "-p", "--", archive, ...(entry ? [entry] : [])], {
    stdio: ["ignore", "pipe", "pipe"],
  });
  const ending = Promise.all([once(child, "close"), text(child.stderr)]);
  try {
    yield* child.stdout;
    const [[code], complaint] = await ending;
    if (code === 0) return;
    const detail = complaint
      .trim()
      .split(/\s*\n\s*/)
      .at(-1);
    throw new RetitleError(
      `${archive} is cut short or damaged, or is no .7z archive; download it again (7-Zip says: ${detail})`,
    );
  } finally {
    child.kill();
  }
}

export async function listArchive(archive: string): Promise<Entry[]> {
  const listing = await text(output(["l", "-slt", "-sccUTF-8"], archive));
  return [...listing.matchAll(/^Path = (.*?)\r?\nSize = (\d+)/gm)].map(([, path = "", bytes]) => ({
    path,
    bytes: Number(bytes),
  }));
}

/** One entry as a stream. Nothing is unpacked to disk. */
export function readEntry(archive: string, entry: string): AsyncGenerator<Buffer> {
  return output(["x", "-so"], archive, entry);
}
