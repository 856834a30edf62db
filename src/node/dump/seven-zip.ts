import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { basename, join } from "node:path";
import { text } from "node:stream/consumers";
import { RetitleError } from "../../core/errors.js";

export interface Entry {
  path: string;
  bytes: number;
}

let program: string | undefined;

export function sevenZip(): string {
  const { RETITLE_7Z: named, ProgramW6432, ProgramFiles, "ProgramFiles(x86)": programFiles32 } = process.env;
  // The installer for Windows does not put it on the PATH.
  const installed = [ProgramW6432, ProgramFiles, programFiles32].flatMap((folder) =>
    folder ? join(folder, "7-Zip", "7z.exe") : [],
  );
  const candidates = named ? [named] : ["7zz", "7z", "7za", ...installed];
  program ??= candidates.find((name) => !spawnSync(name, ["i"], { stdio: "ignore" }).error);
  if (program) return program;
  throw new RetitleError(
    "reading a .7z needs 7-Zip on the PATH, or its path in RETITLE_7Z (apt install 7zip, brew install sevenzip, winget install 7zip.7zip). A folder of unpacked XML needs nothing",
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
    const [[code, signal], complaint] = await ending;
    if (code !== 0) throw new RetitleError(whyFailed(archive, code, signal, complaint));
  } finally {
    child.kill();
  }
}

/** Exit code 2 stands for most faults, so the words tell them apart. The first that fits counts. */
const causes: [sign: RegExp, cause: string][] = [
  [
    /allocate|out of memory/i,
    "needs more memory than 7-Zip could get; close other programs, or unpack it on another machine",
  ],
  [/encrypted|wrong password/i, "is encrypted; unpack it with its password, and give the folder"],
  [/is not archive/i, "is no .7z archive; a failed download may have saved an error page under its name"],
  [
    /unexpected end|data error|crc failed|headers error|can ?not open the file as/i,
    "is cut short or damaged; download it again",
  ],
  [/unsupported/i, "is packed in a way that this 7-Zip cannot read; install a newer one"],
];

function whyFailed(archive: string, code: number | null, signal: string | null, complaint: string): string {
  if (signal) {
    const guess = signal === "SIGKILL" ? ", which the system sends when memory runs out" : "";
    return `7-Zip was killed by ${signal}${guess}, while it read ${archive}`;
  }
  // The archive's name may hold any of the words.
  const words = code === 8 ? "out of memory" : complaint.replaceAll(archive, "").replaceAll(basename(archive), "");
  const cause = causes.find(([sign]) => sign.test(words))?.[1] ?? `could not be read: 7-Zip exited with ${code}`;
  const detail = complaint
    .trim()
    .split(/\s*\n\s*/)
    .at(-1);
  return `${archive} ${cause}${detail ? ` (7-Zip says: ${detail})` : ""}`;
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
