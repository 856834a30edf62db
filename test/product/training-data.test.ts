import { expect, it } from "vitest";
import { countEdits, EditRates } from "../../src/core/choose/edit-rates.js";
import { softmax, weigh } from "../../src/core/choose/linear.js";
import { readProbe } from "../../src/core/choose/probe.js";
import { Random } from "../../src/core/random.js";
import { syntheticPairs } from "../../src/research/dataset/synthetic.js";
import { fitChoices } from "../../src/research/train/fit-choices.js";
import { fitProbe } from "../../src/research/train/fit-probe.js";
import { readTrainingData } from "../../src/research/train/training-data.js";
import { scratch, toJsonLines } from "../support/command.js";
import { aligned } from "../support/core.js";

const file = scratch();
const pairs = Array.from({ length: 200 }, (_, n) => ({
  id: n % 50,
  title: `draft ${n}`,
  edited: `Final title ${n % 50}`,
}));

it("holds out whole questions, the same for the same seed", async () => {
  const data = [file("pairs.jsonl", toJsonLines(pairs))];
  const { train, valid } = await readTrainingData({ data, seed: 1 });
  expect([train.length, valid.length]).toEqual([180, 20]);
  expect(train.filter(({ id }) => valid.some((pair) => pair.id === id))).toEqual([]);
  expect((await readTrainingData({ data, seed: 1 })).valid).toEqual(valid);
  expect((await readTrainingData({ data, seed: 2 })).valid).not.toEqual(valid);
});

it("uses a dataset's own split, and keeps its questions out of all other data", async () => {
  file("set/train.jsonl", toJsonLines(pairs.slice(1, 50)));
  file("set/valid.jsonl", toJsonLines(pairs.slice(0, 1)));
  const more = file("more.jsonl", toJsonLines([{ title: "another draft", edited: "final title 0" }]));
  const titles = [file("titles.tsv", "1\tFinal title 0\n2\tA fine title\n")];
  const { train, valid, goodTitles } = await readTrainingData({ data: [file("set"), more], titles, seed: 1 });
  expect([train.length, valid.length, goodTitles]).toEqual([49, 1, ["A fine title"]]);
});

it("runs real edits backwards on good titles, but not those that bring in a subject", () => {
  const real = [
    { title: "Python: how to sort a list", edited: "How to sort a list in Python?", tags: ["python"] },
    { title: "How to open a file in Python?", edited: "How to open a small file in Python?", tags: ["python"] },
  ];
  const things = "queue stack table graph string tuple matrix record buffer window thread socket".split(" ");
  const good = things.flatMap((thing) => [
    `How to copy a small ${thing} in Python?`,
    `How to copy a ${thing} in Java?`,
  ]);
  const made = [...syntheticPairs(real, good, new Random(1))];
  expect(made.length).toBeGreaterThanOrEqual(things.length);
  for (const { title, edited } of made) expect(title).toBe(edited.replace(/^How (.*) in Python\?$/, "Python: how $1"));
});

it("rates a change by how readily editors made it", () => {
  const times = (count, title, edited) => Array(count).fill({ title, edited });
  const rates = new EditRates(
    countEdits([
      ...times(9, "sort a dict", "sort a dictionary"),
      ...times(1, "sort a list", "sort a sequence"),
      ...times(9, "sort a list", "Sort a list"),
    ]),
  );
  const [usual, rare, unseen] = [
    ["dict", "dictionary"],
    ["list", "sequence"],
    ["list", "tuple"],
  ].map(([from, to]) => rates.features(aligned(`copy the ${from}`, `copy the ${to}`)));
  expect(usual.logChangeRate).toBeGreaterThan(rare.logChangeRate);
  expect(rare.logChangeRate).toBeGreaterThan(unseen.logChangeRate);
  expect([rare.unseenChanges, unseen.unseenChanges]).toEqual([0, 1]);
});

it("recovers the weights behind simulated choices", () => {
  const random = new Random(3);
  const truth = { good: 1.5, bad: -0.8, idle: 0 };
  const choices = Array.from({ length: 3000 }, () => {
    const options = [0, 1, 2].map(() => ({ good: 3 * random.next(), bad: 3 * random.next(), idle: 3 * random.next() }));
    const [first, second] = softmax(options.map((option) => weigh(option, truth)));
    const draw = random.next();
    return { options, chosen: Number(draw > first) + Number(draw > first + second) };
  });
  const fitted = fitChoices(choices, {});
  for (const name in truth) expect(Math.abs(fitted[name] - truth[name])).toBeLessThan(0.12);
});

function probeExamples(count) {
  const random = new Random(5);
  return Array.from({ length: count }, () => {
    const [fault, signal, noise] = [0, 1, 2].map(() => 2 * random.next() - 1);
    // The columns differ in scale and centre, the third repeats what is known anyway, and the last never changes.
    const embedding = Float32Array.of(100 + 50 * signal, noise / 10, fault + random.next() - 0.5, 7);
    return { embedding, known: { fault }, needsEdit: random.chance(1 / (1 + Math.exp(-2 * signal - 2 * fault))) };
  });
}

it("fits a probe to what the other features leave out", () => {
  const probe = fitProbe(probeExamples(20_000), undefined);
  const read = (...view) => readProbe(probe, Float32Array.from(view));
  expect(Math.abs(read(100, 0, 0, 7))).toBeLessThan(0.1);
  expect(Math.abs(read(150, 0, 0, 7) - 2)).toBeLessThan(0.2);
  expect(Math.abs(read(100, 0.1, 1, 7))).toBeLessThan(0.5);
});

it("hardly moves an earlier probe on a few examples", () => {
  const { weights } = fitProbe(probeExamples(6), { offset: 0, weights: [0, 30, 0, 0] });
  expect(Math.abs(weights[1] - 30)).toBeLessThan(2);
});
