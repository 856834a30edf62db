// Builds retitle/browser, and the WebAssembly runtime that it shares with Node.
import { copyFile, readFile, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { build } from "esbuild";
import { bundledLicences } from "./bundled-licences.mjs";

const bundling = { bundle: true, minify: true, format: "esm", metafile: true, logLevel: "warning" };

export async function buildForBrowser() {
  // onnxruntime-web is over 100 MB, so it is no dependency, and only this one build of it ships.
  await build({ ...bundling, entryPoints: ["onnxruntime-web"], outfile: "dist/runtime/node.mjs", platform: "node" });
  for (const type of ["wasm", "mjs"])
    await copyFile(`node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.${type}`, `dist/runtime/runtime.${type}`);
  await copyFile("scripts/onnxruntime-licence.txt", "dist/runtime/LICENSE.txt");

  const forPages = { ...bundling, outdir: "dist/browser", target: "es2022" };
  const worker = await build({ ...forPages, entryPoints: ["src/web/browser/worker.ts"], entryNames: "worker-[hash]" });
  const library = await build({
    ...forPages,
    entryPoints: { retitle: "src/web/browser/index.ts" },
    define: { WORKER_FILE: JSON.stringify(basename(Object.keys(worker.metafile.outputs)[0])) },
  });
  await writeFile("dist/browser/LICENSES.txt", await licencesOf([worker, library]));
}

/** A site that serves these files passes them on, so their terms go with them. */
async function licencesOf(bundles) {
  const own = { retitle: "LICENSE", "The model": "model/README.md", "ONNX Runtime": "dist/runtime/LICENSE.txt" };
  const files = { ...own, ...(await bundledLicences(bundles)) };
  const sections = Object.entries(files).map(
    async ([name, path]) => `== ${name} ==\n\n${await readFile(path, "utf8")}`,
  );
  return (await Promise.all(sections)).join("\n\n");
}
