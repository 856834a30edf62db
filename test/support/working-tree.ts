import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";

/** What a clone would hold if the working tree were committed, so that changes are tested before they are. */
export function copyWorkingTree(folder) {
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const names = execFileSync("git", listing, { encoding: "utf8" }).split("\0");
  for (const name of names.filter((path) => existsSync(path))) cpSync(name, join(folder, name));
}
