import { afterAll, expect, it } from "vitest";
import { assess } from "../../src/core/assess.js";
import { defaultStyle } from "../../src/core/house-style.js";
import { readDrafts } from "../../src/core/model.js";
import { rank } from "../../src/core/ranking/rank.js";
import { openModel } from "../../src/node/model-folder.js";
import { toDraftPair } from "../../src/research/train/examples.js";
import { questions } from "../support/titles.js";

const model = await openModel("model", 1);
afterAll(() => model.release());
const anyTitle = (title) => title;

it("finds nearly all the probability that beam search finds, with the same scores", async () => {
  const reading = await readDrafts(model, questions.map(toDraftPair));
  const byBeams = await reading.write(5);
  const byEdits = await reading.edit(
    questions.map(({ title }) => ({ seeds: [title], groupOf: anyTitle })),
    10,
  );
  let [all, found] = [0, 0];
  for (const [index, beams] of byBeams.entries()) {
    for (const [title, logProbability] of beams) {
      all += Math.exp(logProbability);
      if (!byEdits[index].scoreOf.has(title)) continue;
      found += Math.exp(logProbability);
      expect(Math.abs(byEdits[index].scoreOf.get(title) - logProbability)).toBeLessThan(0.5);
    }
  }
  expect(found / all).toBeGreaterThan(0.95);
});

it("scores each seed as it would alone, when seeds repeat, part ways or begin one another", async () => {
  const seeds = ["Sort a list", "Sort a list of names", "Sort a set of names", "Sort a", "Sort a list", "zebra"];
  const reading = await readDrafts(model, [toDraftPair({ title: seeds[1] })]);
  const [{ scoreOf: together }] = await reading.edit([{ seeds, groupOf: anyTitle }], 0);
  expect([...together.keys()].sort()).toEqual([...new Set(seeds)].sort());
  for (const seed of seeds) {
    const [{ scoreOf: alone }] = await reading.edit([{ seeds: [seed], groupOf: anyTitle }], 0);
    expect(Math.abs(together.get(seed) - alone.get(seed))).toBeLessThan(0.5);
  }
});

it.each([
  ["Random pseudo element width", 0.5, false],
  ["Random pseudo element width", 0.8, true],
  ["Random element sizing", 0.3, false],
  ["Random pseudo elements sizing", 0.1, false],
  ["Random pseudo elements sizing", 0.3, true],
  ["Random pseudo-element sizing", 0.1, false],
  ["Random pseudo element sizing in CSS", 0.07, true],
])("lets %s at %f come first: %s", async (title, share, isFirst) => {
  const [assessment] = await assess(
    [{ title: "Random pseudo element sizing", tags: ["css"] }],
    undefined,
    defaultStyle,
    0,
  );
  const candidate = (text, probability) => ({ title: text, source: "model", logProbability: Math.log(probability) });
  const listOf = (...candidates) =>
    rank({ ...assessment, copyLogProbability: -30, candidates }, { weights: { logProbability: 1 } });
  const plain = "A random pseudo element sizing";
  const ranked = listOf(candidate(title, share), candidate(plain, 0.06));
  expect(ranked.map((each) => each.title)).toEqual(isFirst ? [title, plain] : [plain, title]);
  expect(ranked[0].score).toBeGreaterThanOrEqual(ranked[1].score);
  expect(listOf(candidate(title, share))).toHaveLength(Number(isFirst));
});
