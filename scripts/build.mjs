// Bundles the command and the library into dist/. A few files start faster than a hundred modules.
import { copyFile, rm } from "node:fs/promises";
import { build } from "esbuild";

await rm("dist", { recursive: true, force: true });
await build({
  entryPoints: ["src/cli/main.ts", "src/node/index.ts"],
  outdir: "dist",
  // package-root.ts finds the package two folders above whichever file it lands in.
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
  logLevel: "warning",
});
await build({
  entryPoints: [
    ...["src/web/survey/survey", "src/web/worklist/worklist", "src/web/page/page"].flatMap((stem) => [
      `${stem}.ts`,
      `${stem}.css`,
    ]),
    "src/web/page/page.html",
  ],
  entryNames: "[name]",
  loader: { ".html": "copy" },
  outdir: "dist/assets",
  bundle: true,
  minify: true,
  logLevel: "warning",
});

// onnxruntime-web is over 100 MB, so it is no dependency: one build of it ships, for Node and for pages.
await build({
  entryPoints: { node: "onnxruntime-web" },
  outdir: "dist/runtime",
  outExtension: { ".js": ".mjs" },
  bundle: true,
  minify: true,
  format: "esm",
  platform: "node",
  logLevel: "warning",
});
for (const type of ["wasm", "mjs"])
  await copyFile(`node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.${type}`, `dist/runtime/runtime.${type}`);
await copyFile("scripts/onnxruntime-licence.txt", "dist/runtime/LICENSE.txt");
