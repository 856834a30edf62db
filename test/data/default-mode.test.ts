import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { afterAll, expect, it } from "vitest";
import { createSuggester } from "../../dist/node/index.js";
import { readPosts } from "../../src/node/posts/questions.js";
import { collect, retitleJson } from "../support/command.js";
import { dataPath, eachLanguage } from "./data.js";

const suggester = await createSuggester({ threads: 1, settings: {} });
afterAll(() => suggester.close());

async function answersTo(file, count) {
  const posts = (await collect(readPosts(dataPath("questions", file)))).slice(0, count).map(({ value }) => value);
  return (await collect(suggester.suggestAll(posts))).map((answer, index) => ({ id: posts[index].id, ...answer }));
}

const drafts = await answersTo("unseen-drafts.jsonl.gz", 500);
const snapshotFile = "test/data/drafts.snapshot.tsv";

/** The changes alone, since the drafts are not ours to copy. */
function snapshotLine({ id, verdict, suggestions }) {
  const describe = ({ kind, from, to }) =>
    kind === "rewrite" ? `rewrite ${createHash("sha256").update(to).digest("hex").slice(0, 6)}` : `${from}→${to}`;
  return [id, verdict, ...suggestions.map(({ edits }) => edits.map(describe).join(" | "))].join("\t");
}

it("answers 500 real drafts as the snapshot has it", () => {
  const lines = drafts.map(snapshotLine);
  if (process.env.UPDATE_SNAPSHOT) writeFileSync(snapshotFile, `${lines.join("\n")}\n`);
  const stored = readFileSync(snapshotFile, "utf8").split("\n");
  const differences = drafts.flatMap(({ title }, index) =>
    lines[index] === stored[index] ? [] : `${title}\n  was ${stored[index]}\n  now ${lines[index]}`,
  );
  // Processors round int8 products differently, which tips a few close calls.
  expect(differences.length, differences.join("\n")).toBeLessThanOrEqual(10);
});

it("keeps the default mode's quality on the validation pairs of two languages", async () => {
  const [model] = (await retitleJson(["evaluate", ...eachLanguage("valid.csv").slice(0, 2), "--threads", "1"])).systems;
  expect(model.em1).toBeGreaterThan(13);
  expect(model.damage.anyInFive).toBeLessThan(0.5);
});
