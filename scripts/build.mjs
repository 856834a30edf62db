// Bundles the command and the library into dist/. A few files start faster than a hundred modules.
import { rm } from "node:fs/promises";
import { build } from "esbuild";
import { buildForBrowser } from "./build-browser.mjs";

await rm("dist", { recursive: true, force: true });
await build({
  entryPoints: ["src/cli/main.ts", "src/cli/browser-files.ts", "src/node/index.ts"],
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
await buildForBrowser();
