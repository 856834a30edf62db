import { access, constants, open, readFile, stat } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { RetitleError } from "../../core/errors.js";
import { realPlaceOf } from "./atomic.js";
import { causeOf } from "./text.js";

/** How each command's files begin. The first that fits counts. */
const fileKinds = {
  "a worklist": /^\ufeff?"rank","title",|^\{"rank":\d+,"title":|<title>Titles to edit: /,
  "a survey's page": /<title>Rate question titles</,
  "a study":
    /^\{\s*"format": "retitle-study"|^<!doctype html><html lang="en"><head><meta charset="utf-8">\n<meta http-equiv="Content-Security-Policy" content="default-src 'none'/,
  "a file of predictions": /^\{"formatVersion":\d+,"settings":/,
  "a file of pairs": /^\{.*"edited":|^originalTitle,body,/,
  "another file of retitle's": /^\{\s*"format":\s*"retitle-/,
};

export interface Output {
  path: string;
  /** An earlier file of this kind is replaced. With none, nothing is. */
  replaces?: keyof typeof fileKinds;
  /** The user named it, and so knows what else may be there. */
  isNamed?: boolean;
}

/** Every command checks its output files with this before it does the work. */
export async function checkOutputs(outputs: readonly Output[], inputs: readonly (string | undefined)[]): Promise<void> {
  const inputFiles = await Promise.all(inputs.map((path) => stat(path ?? "", { bigint: true }).catch(() => undefined)));
  for (const { path, replaces, isNamed } of outputs) {
    await refusing(path, async (place) => {
      const found = await statOrAbsent(place);
      if (!found) return undefined;
      if (!found.isFile()) return found.isDirectory() ? "it is a folder, not a file" : "it is no plain file";
      if (inputFiles.some((input) => input?.ino === found.ino && input.dev === found.dev))
        return "that would replace an input";
      await access(place, constants.W_OK);
      const kind = await kindOf(place);
      if (!kind && !found.size) return undefined;
      if (replaces && (kind === replaces || (isNamed && !kind))) return undefined;
      return `that would replace ${kind ?? "a file that this command did not write"}; choose another place, or remove it`;
    });
  }
}

/** For a folder that is built beside its place and then moved there. Gives that place, behind any symbolic link. */
export function checkOutputFolder(path: string): Promise<string> {
  return refusing(path, async (place) => {
    const found = await statOrAbsent(place);
    if (!found) return undefined;
    if (!found.isDirectory()) return "it is a file, not a folder";
    // From another drive of Windows, the way is a whole path.
    const way = relative(place, process.cwd());
    const holdsUs = !isAbsolute(way) && way.split(sep)[0] !== "..";
    if (!holdsUs && found.dev === (await statOrAbsent(dirname(place)))?.dev) return undefined;
    return `${holdsUs ? "it is the working folder, or holds it" : "it is a disk of its own"}, and cannot be replaced whole; name a new folder in it, such as ${join(path, "out")}`;
  });
}

async function refusing(path: string, objection: (place: string) => Promise<string | undefined>): Promise<string> {
  try {
    const place = await realPlaceOf(path);
    const cause = await objection(place);
    if (cause) throw new RetitleError(cause);
    let folder = dirname(place);
    // A drive that does not exist is its own parent.
    while (!(await statOrAbsent(folder)) && folder !== dirname(folder)) folder = dirname(folder);
    await access(folder, constants.W_OK);
    return place;
  } catch (error) {
    throw new RetitleError(`cannot write ${path}: ${causeOf(error)}`);
  }
}

function statOrAbsent(path: string) {
  return stat(path, { bigint: true }).catch((error) => (error.code === "ENOENT" ? undefined : Promise.reject(error)));
}

async function kindOf(path: string): Promise<string | undefined> {
  const manifests = ["manifest.json", "baseline.json"].map((name) =>
    readFile(resolve(path, "..", name), "utf8").catch(() => ""),
  );
  const isListed = (manifest: string): boolean =>
    manifest.includes('"retitle-') && manifest.includes(JSON.stringify(basename(path)));
  if ((await Promise.all(manifests)).some(isListed)) return "a part of a dataset or a model";
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(1 << 16)).finally(() => file.close());
  const head = buffer.toString("utf8", 0, bytesRead);
  return Object.entries(fileKinds).find(([, start]) => start.test(head))?.[0];
}
