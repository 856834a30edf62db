import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";

/** A path inside the installed package. The source and the bundles all lie two folders below its root. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

/** A script, a style sheet or a page that the build made for the browser. */
export function readAsset(name: string): Promise<string> {
  return readFile(packagePath(`dist/assets/${name}`), "utf8");
}
