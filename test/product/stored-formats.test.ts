import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { readPairs } from "../../src/node/posts/questions.js";
import { jsonLines, retitleJson, scratch } from "../support/command.js";

// The other formats' fixtures are opened beside their features: datasets, surveys, baselines, experiments and model folders.
const file = scratch();
const stored = (path) => `test/fixtures/${path}`;
const read = (path) => readFileSync(path, "utf8");

it("scores stored predictions", async () => {
  const predictions = stored("predictions-v1/rules.jsonl");
  const { systems } = await retitleJson(["evaluate", stored("dataset-v1"), "--predictions", predictions]);
  expect(systems[0]).toMatchObject({ pairs: 2, settings: jsonLines(read(predictions))[0].settings });
});

it("follows stored settings", async () => {
  const flags = ["--rules-only", "--settings", stored("settings-v1/retitle.json")];
  const { suggestions } = await retitleJson(["suggest", "is a kolsch lighter than an ipa", ...flags]);
  expect(suggestions[0].title).toBe("is a Kölsch lighter than an IPA");
});

it("reads a stored worklist's accepted pairs, and writes every field that the worklist had", async () => {
  const [accepted] = jsonLines(read(stored("worklist-v1/accepted-pairs.jsonl")));
  expect(await readPairs(stored("worklist-v1/accepted-pairs.jsonl"))).toMatchObject([
    { title: accepted.title, edited: accepted.edited },
  ]);
  await retitleJson(["audit", stored("worklist-v1/q.jsonl"), "--rules-only", "--out", file("worklist.jsonl")]);
  const [[old], [fresh]] = [stored("worklist-v1/worklist.jsonl"), file("worklist.jsonl")].map((path) =>
    jsonLines(read(path)),
  );
  expect(Object.keys(fresh)).toEqual(expect.arrayContaining(Object.keys(old)));
});

it("writes every field that a stored study had", async () => {
  const figures = await retitleJson(["study", "examples/pairs.jsonl", "--out", file("report.html")]);
  expect(Object.keys(figures)).toEqual(
    expect.arrayContaining(Object.keys(JSON.parse(read(stored("study-v1/report.json"))))),
  );
});
