import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { retitle, retitleJson, scratch } from "../support/command.js";

// Made-up ratings in format version 1, which every later release must read.
const [key, first, second] = ["survey.key.json", "ratings-a.json", "ratings-b.json"].map(
  (name) => `test/fixtures/survey-v1/${name}`,
);
const file = scratch();
const changed = (name, change) =>
  file(name, JSON.stringify({ ...JSON.parse(readFileSync(second, "utf8")), ...change }));

it("averages each title's raters, and credits a shared title to both systems", async () => {
  const { systems, kappa, comparisons } = await retitleJson(["survey", "score", first, second, "--key", key]);
  expect(systems).toMatchObject([
    {
      name: "one",
      titles: 2,
      improved: 75,
      improvedTitles: 1,
      similarity: { mean: 2.75, deviation: expect.closeTo(1.5 / Math.SQRT2) },
    },
    { name: "two", titles: 2, improved: 25, improvedTitles: 0, similarity: { mean: 1.5 } },
  ]);
  expect(kappa.improved).toBeCloseTo(1 / 3);
  expect(comparisons).toEqual([{ system: "one", against: "two", fisherP: expect.closeTo(1) }]);
});

it("has no agreement to report for one rater", async () => {
  expect((await retitle(["survey", "score", first, "--key", key])).stdout).toMatch(/improved +-/);
});

it("counts no empty file as a rater, and names the files that are incomplete", async () => {
  const { ratings } = JSON.parse(readFileSync(second, "utf8"));
  const empty = changed("empty.json", { rater: "c", ratings: [] });
  const partial = changed("partial.json", { ratings: ratings.slice(0, 2) });
  const { stdout, stderr } = await retitle(["survey", "score", first, partial, empty, "--key", key, "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({
    raters: 2,
    questions: 2,
    coverage: [
      { rater: "a", questions: 2 },
      { rater: "b", questions: 1 },
      { rater: "c", questions: 0 },
    ],
  });
  expect(stderr.trim().split("\n")).toEqual([
    `retitle: ${partial} rates only 1 of the 2 questions`,
    `retitle: ${empty} holds no ratings, and is not counted as a rater`,
  ]);
});

it.each([
  [changed("other.json", { survey: "another" }), "another survey"],
  [changed("same.json", { rater: "A" }), "are both by A"],
  [changed("newer.json", { formatVersion: 2 }), "upgrade retitle"],
  [
    changed("range.json", { ratings: [{ question: 0, candidate: 0, improved: true, similarity: 5 }] }),
    "ratings.0.similarity",
  ],
  [key, "is not a ratings file"],
])("refuses a wrong file, case %#", async (path, message) => {
  const { code, stderr } = await retitle(["survey", "score", first, path, "--key", key]);
  expect(stderr).toContain(message);
  expect(code).toBe(1);
});
