import { readdir } from "node:fs/promises";
import { RetitleError } from "../core/errors.js";
import { causeOf } from "./text.js";

/** What a folder that is about to be written holds already. One that does not exist holds nothing. */
export function entriesOf(folder: string): Promise<string[]> {
  return readdir(folder).catch((error) => {
    if (error.code === "ENOENT") return [];
    throw new RetitleError(`cannot write to ${folder}: ${causeOf(error)}`);
  });
}

export async function checkFree(folder: string, advice: string): Promise<void> {
  if ((await entriesOf(folder)).length > 0) throw new RetitleError(`${folder} is not empty; ${advice}`);
}
