import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import metadata from "../../package.json" with { type: "json" };
import { RetitleError } from "../core/errors.js";

const { name, version } = metadata;

/** Where the package may be. Once it is bundled into a server, this code no longer lies in it. */
function* possibleRoots(): Generator<string> {
  if (process.env.RETITLE_HOME) return yield resolve(process.env.RETITLE_HOME);
  // A CommonJS bundle has no import.meta.
  const folder = import.meta.url ? dirname(fileURLToPath(import.meta.url)) : __dirname;
  // The source and our own bundles all lie two folders below the root.
  yield resolve(folder, "../..");
  for (const start of [folder, process.cwd()])
    for (const modules of createRequire(join(start, "_")).resolve.paths(name) ?? []) yield join(modules, name);
}

function isThisRelease(folder: string): boolean {
  try {
    const found = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    return found.name === name && found.version === version;
  } catch {
    return false;
  }
}

function findRoot(): string | undefined {
  for (const folder of possibleRoots()) if (isThisRelease(folder)) return folder;
  return undefined;
}

const root = findRoot();

/** A path inside the installed package. The rules need no file, so only `checkPackageFound` minds if there is none. */
export function packagePath(path: string): string {
  return resolve(root ?? "", path);
}

export function checkPackageFound(wanted: string): void {
  if (root) return;
  const home = process.env.RETITLE_HOME;
  const cause = home
    ? `RETITLE_HOME is ${home}, which holds no retitle ${version}. Set it`
    : `retitle is bundled, and release ${version} is in no node_modules above the bundle or the working folder. Install it there, or set RETITLE_HOME`;
  throw new RetitleError(`cannot find ${wanted}: ${cause} to a copy of the folder node_modules/retitle`);
}

/** A script, a style sheet or a page that the build made for the browser. */
export function readAsset(file: string): Promise<string> {
  return readFile(packagePath(`dist/assets/${file}`), "utf8");
}
