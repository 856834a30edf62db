// Usage: npx tsx scripts/fit-default-model.ts DATA [ranking|usefulness]
// Fits the default model's linear weights anew, which any change to the features or the checks calls for.
import { createHash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Features } from "../src/core/choose/linear.js";
import { fixOptions } from "../src/core/choose/useful.js";
import { defaultStyle } from "../src/core/house-style.js";
import { listForPeople } from "../src/core/lists.js";
import { titleOf } from "../src/core/propose/candidate.js";
import { fixesOf } from "../src/core/propose/fixes.js";
import { opinionsOn, reviewOf } from "../src/core/review.js";
import { writeJson } from "../src/node/files/atomic.js";
import { openModel } from "../src/node/model-folder.js";
import { readPairs, readPosts } from "../src/node/posts/questions.js";
import { calibrate, startingWeights } from "../src/research/train/calibrate.js";
import { type Choice, fitChoices } from "../src/research/train/fit-choices.js";

const [data, only] = process.argv.slice(2);
if (!data) throw new Error("name the data folder that docs/results.md describes");
const manifestPath = "model/manifest.json";
const model = await openModel("model", 1);
/** Offering a worse title costs as much as missing this many better ones. */
const costOfWorse = 3;

/** A label is found by its question's file and id and the start of the fix's SHA-256, since the titles are not ours. */
async function fitUsefulness(folder: string): Promise<Features> {
  const rows = (await readFile("scripts/labels/usefulness.tsv", "utf8"))
    .trim()
    .split("\n")
    .map((line) => line.split("\t"));
  const choices: Choice[] = [];
  for (const file of new Set(rows.map(([name]) => name))) {
    for await (const row of readPosts(join(folder, `${file}.jsonl.gz`))) {
      const labels = rows.filter(([name, id]) => name === file && "value" in row && id === String(row.value.id));
      if (labels.length === 0 || !("value" in row)) continue;
      const review = reviewOf(row.value, defaultStyle);
      const request = listForPeople.request(review, model, 1);
      const { outputs } = (await opinionsOn([request], model)).get(request)!;
      const fixes = fixesOf(review.mended.title, outputs, review.context);
      for (const { fix, features } of fixOptions(fixes, review.context, model)) {
        const hash = createHash("sha256").update(titleOf(fix)).digest("hex");
        const label = labels.find((columns) => hash.startsWith(columns[2]!))?.[3];
        const choice = { options: [{}, features], chosen: Number(label === "better") };
        if (label) choices.push(...Array(label === "worse" ? costOfWorse : 1).fill(choice));
      }
    }
  }
  return fitChoices(choices, {}, 2);
}

async function update(fields: object): Promise<void> {
  await writeJson(manifestPath, { ...JSON.parse(await readFile(manifestPath, "utf8")), ...fields });
}

if (only !== "usefulness") {
  const languages = await readdir(join(data, "qetra"));
  const pairs = await Promise.all(languages.map((language) => readPairs(join(data, "qetra", language, "valid.csv"))));
  const { ranking, verdict } = startingWeights;
  await update(await calibrate({ ...model, manifest: { ...model.manifest, ranking, verdict } }, pairs.flat()));
}
if (only !== "ranking")
  await update({ usefulness: { ...model.manifest.usefulness, weights: await fitUsefulness(join(data, "questions")) } });
