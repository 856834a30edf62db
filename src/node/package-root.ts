import { fileURLToPath } from "node:url";

/** A path inside the installed package. The source and the bundles all lie two folders below its root. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}
