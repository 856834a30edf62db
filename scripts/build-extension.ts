// Usage: npm run build:extension -- [--out DIR] [--model DIR] [--browser chrome|firefox] [--no-zip]
// Writes an unpacked folder and a zip for each of Chrome and Firefox.
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { zipSync } from "fflate";
import metadata from "../package.json" with { type: "json" };
import { manifestFile } from "../src/core/manifest.js";
import { checkModelFolder } from "../src/node/model-folder.js";
import { extensionManifest } from "../src/web/extension/manifest.js";
import { bundledLicences } from "./bundled-licences.mjs";

const { values: options } = parseArgs({
  options: {
    out: { type: "string", default: "build" },
    model: { type: "string", default: "model" },
    browser: { type: "string" },
    "no-zip": { type: "boolean" },
  },
});
const { out, model } = options;
const browsers = (["chrome", "firefox"] as const).filter((name) => name === (options.browser ?? name));
if (browsers.length === 0) throw new Error("--browser must be chrome or firefox");

const bundling = {
  outdir: "extension",
  bundle: true,
  write: false,
  metafile: true,
  entryNames: "[name]",
  logLevel: "warning",
} as const;
const bundles = await Promise.all([
  build({
    ...bundling,
    entryPoints: ["src/web/extension/content.ts", "src/web/extension/content.css"],
    format: "iife",
  }),
  build({
    ...bundling,
    entryPoints: [
      "src/web/extension/background.ts",
      "src/web/extension/offscreen.ts",
      "src/web/extension/options/options.ts",
      "src/web/extension/options/options.css",
    ],
    format: "esm",
  }),
]);
const modelFiles = [manifestFile, ...Object.keys((await checkModelFolder(model)).files)];
const copies = {
  "options.html": "src/web/extension/options/options.html",
  "offscreen.html": "src/web/extension/offscreen.html",
  "runtime.js": "node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.mjs",
  "icon.png": "src/web/extension/icon.png",
  "runtime.wasm": "node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.wasm",
  LICENSE: "LICENSE",
  "NOTICE.md": "src/web/extension/NOTICE.md",
  // Under its own name, a store would take the model's manifest for a second one of the extension.
  ...Object.fromEntries(
    modelFiles.map((file) => [`model/${file === manifestFile ? "model.json" : file}`, join(model, file)]),
  ),
};

const shared: Record<string, Uint8Array> = {};
for (const { path, contents } of bundles.flatMap(({ outputFiles }) => outputFiles))
  shared[relative("extension", path)] = contents;
for (const [name, source] of Object.entries(copies)) shared[name] = await readFile(source);
for (const [name, path] of Object.entries(await bundledLicences(bundles)))
  shared[`licences/${name}.txt`] = await readFile(path);

for (const browser of browsers) {
  const manifest = Buffer.from(JSON.stringify(extensionManifest(browser, metadata.version), null, 2));
  const files = { "manifest.json": manifest, ...shared };
  const folder = join(out, `retitle-${browser}`);
  await rm(folder, { recursive: true, force: true });
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
  console.log(`Wrote ${folder}`);
  if (options["no-zip"]) continue;
  // Weights hardly compress, so a higher level only takes longer.
  await writeFile(`${folder}.zip`, zipSync(files, { level: 1 }));
  console.log(`Wrote ${folder}.zip`);
}
