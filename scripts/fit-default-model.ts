// Usage: npx tsx scripts/fit-default-model.ts DATA [PART...]
// Fits the linear weights that ship, which any change to the features or the candidates calls for. Thresholds stay.
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { writeJson } from "../src/node/files/atomic.js";
import { openModel } from "../src/node/model-folder.js";
import { readPairs } from "../src/node/posts/questions.js";
import { calibrate, startingWeights } from "../src/research/train/calibrate.js";
import { fitFixes } from "./fit/fixes.js";
import { fitIssues, fitRewrites, fitWriting } from "./fit/rewrites.js";

const [data, ...named] = process.argv.slice(2);
if (!data) throw new Error("name the data folder that docs/results.md describes");
const model = await openModel("model", 1);
const languages = await readdir(join(data, "qetra"));
const validation = (
  await Promise.all(languages.map((name) => readPairs(join(data, "qetra", name, "valid.csv"))))
).flat();
const [manifest, withoutModel] = ["model/manifest.json", "src/core/choose/rewriting-without-model.json"];

async function update(path: string, fields: object, key?: string): Promise<void> {
  const stored = JSON.parse(await readFile(path, "utf8"));
  Object.assign(key ? stored[key] : stored, fields);
  await writeJson(path, stored);
}

const { ranking, verdict } = startingWeights;
const parts: Record<string, () => Promise<void>> = {
  ranking: async () =>
    update(manifest, await calibrate({ ...model, manifest: { ...model.manifest, ranking, verdict } }, validation)),
  fixes: async () => update(manifest, { weights: await fitFixes(model, data) }, "usefulness"),
  rewrites: async () => update(manifest, await fitRewrites(model, data), "rewriting"),
  writing: async () => update(manifest, { writing: await fitWriting(model, validation) }, "rewriting"),
  async issues() {
    await update(manifest, await fitIssues(model, data), "rewriting");
    await update(withoutModel, await fitIssues(undefined, data));
  },
  "own-words": async () =>
    update(withoutModel, { ...(await fitRewrites(undefined, data)), writing: await fitWriting(undefined, validation) }),
};
for (const name of named.length > 0 ? named : Object.keys(parts)) {
  if (!parts[name]) throw new Error(`${name} is none of ${Object.keys(parts).join(", ")}`);
  await parts[name]();
}
