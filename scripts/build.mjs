// Bundles the command and the library into dist/. A few files start faster than a hundred modules.
import { rm } from "node:fs/promises";
import { build } from "esbuild";
import { buildForBrowser } from "./build-browser.mjs";

await rm("dist", { recursive: true, force: true });
const forNode = {
  outdir: "dist",
  outbase: "src",
  // package-root.ts finds the package two folders above whichever file it lands in.
  chunkNames: "chunks/[name]-[hash]",
  // Libraries too, since loading their many files would take as long as loading the model.
  bundle: true,
  external: ["undici", "harper.js"],
  minifyWhitespace: true,
  lineLimit: 200,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  logLevel: "warning",
};
await build({
  ...forNode,
  entryPoints: { "node/index": "src/node/index.ts", "workers/worker": "src/node/workers/worker.ts" },
});
await build({
  ...forNode,
  entryPoints: ["src/cli/main.ts", "src/cli/browser-files.ts"],
  // Commander is CommonJS.
  banner: {
    js: 'import { createRequire as requireAt } from "node:module"; const require = requireAt(import.meta.url);',
  },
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
await buildForBrowser();
