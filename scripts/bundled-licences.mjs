import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";

/**
 * The licence file of each package in the bundles, by the package's name.
 * @param {{ metafile: import("esbuild").Metafile }[]} bundles
 */
export async function bundledLicences(bundles) {
  /** @type {Record<string, string>} */
  const files = {};
  const inputs = bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  for (const folder of new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []))) {
    const licence = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
    if (licence) files[basename(folder)] = join(folder, licence);
  }
  return files;
}
