import { describe, expect, it } from "vitest";
import { damageFinder } from "../../src/research/evaluate/metrics/damage.js";
import { resampledSums } from "../../src/research/evaluate/statistics/bootstrap.js";
import { correctedTitles } from "../../src/research/evaluate/systems/corrections.js";
import { retitle, retitleJson, scratch, toJsonLines } from "../support/command.js";
import { questions } from "../support/titles.js";

const file = scratch();
const pairs = [
  { title: "a b c d", edited: "a b c d e", tags: ["python"] },
  { title: "f g h", edited: "f g, h i", tags: ["java"] },
];
const pairFile = file("pairs.jsonl", toJsonLines(pairs));
const predictions = file("predictions.csv", 'a b c d,a b c d e\n"f g, h i",f g\n');
const score = async (...args) => (await retitleJson(["evaluate", ...args])).systems;

describe("the metrics", () => {
  it("equal values worked out by hand", async () => {
    const [system, copy] = await score(pairFile, "--predictions", predictions);
    expect(system).toMatchObject({
      pairs: 2,
      em1: 50,
      em5: 100,
      em10: 100,
      mrr: 75,
      unchangedFirst: 50,
      distinctPerList: 1.5,
      verdict: null,
    });
    // Every n-gram matches, and 8 words stand against 9.
    expect(system.bleu4).toBeCloseTo(100 * Math.exp(1 - 9 / 8), 9);
    expect(system.gleu).toBeCloseTo(50 * (10 / 14 + 1), 9);
    expect(system.rougeL).toBeCloseTo(50 * ((2.44 * 0.8) / (0.8 + 1.44) + 1), 9);
    const cosines = [4 / 5, 3 / 4, 2 / 3, 1 / 2].map(Math.sqrt).reduce((a, b) => a + b);
    expect(system.cider).toBeCloseTo((2.5 * cosines * Math.exp(-1 / 72) + 10) / 2, 9);
    expect(copy).toMatchObject({ name: "copy", em10: 0, unchangedFirst: 100, distinctPerList: 0 });
  });

  it("take the paper's quirks only when asked", async () => {
    const quoted = file("quoted.csv", 'a b c d\n"f g h i"\n');
    const [[plain], [published]] = await Promise.all(
      [[], ["--as-published"]].map((flags) => score(pairFile, "--predictions", quoted, ...flags)),
    );
    expect([plain.mrr, published.mrr]).toEqual([0, 50]);
    expect([plain.looseEm1, plain.em1]).toEqual([50, 0]);
    expect(published.rougeL).toBeLessThan(plain.rougeL);
  });

  it.each([
    ["parseInt fails here", "ParseInt fails here", ["identifiers"]],
    ["Crash with .NET apps", "Crash with.NET apps", ["identifiers"]],
    ["Why is 1<<30 large", "Why is 130 large", ["numbers", "characters"]],
    ["From 2.7 to 3.1", "From 3.1 to 2.7", ["numbers"]],
    ["It does not stop", "It does stop", ["negations"]],
    ["Names like Łukasz", "Names like ukasz", ["characters"]],
    ["javascript: cant use List<T> in v2", "Can't use JavaScript", []],
  ])("find the damage from %s to %s", (title, suggestion, kinds) => {
    expect(damageFinder({ title })(suggestion)).toEqual(kinds);
  });
});

it("resamples whole questions", () => {
  const draws = resampledSums([[1], [1], [1], [0]], [[0, 1, 2], [3]], 200, 1);
  expect(new Set(draws.map(({ sums, rows }) => `${sums[0]}/${rows}`))).toEqual(new Set(["6/6", "3/4", "0/2"]));
});

it("pairs the draws, so that a system never differs from itself", async () => {
  const { comparisons } = await retitleJson([
    "evaluate",
    pairFile,
    "--predictions",
    `a=${predictions}`,
    "--predictions",
    `b=${predictions}`,
  ]);
  expect(comparisons.map(({ against }) => against)).toEqual(["b", "copy"]);
  expect(comparisons[0].metrics.bleu4).toEqual({ difference: 0, interval: [0, 0], wilcoxonP: 1, cliffsDelta: 0 });
  expect(comparisons[1].metrics.em5).toMatchObject({
    difference: 100,
    interval: [100, 100],
    wilcoxonP: 0.5,
    cliffsDelta: 1,
  });
});

it("joins repeated predictions into one system, with a row for each file or language", async () => {
  const files = pairs.map((pair, index) => file(`part${index}/test.jsonl`, toJsonLines([pair])));
  const parts = [
    "--predictions",
    file("0.csv", "a b c d; a b c d e\r\n\r\n"),
    "--predictions",
    file("1.jsonl", '{"suggestions":["f g, h i"]}\n'),
  ];
  const [byFile] = await score(...files, ...parts);
  expect(byFile).toMatchObject({
    mrr: 75,
    groups: [
      { name: "part0/test.jsonl", mrr: 50 },
      { name: "part1/test.jsonl", mrr: 100 },
    ],
  });
  expect((await score(...files, ...parts, "--by", "language"))[0].groups.map(({ name }) => name)).toEqual([
    "Python",
    "Java",
  ]);
});

it("scores the model as users get it, and scores its saved predictions the same", async () => {
  const asked = await retitle(["suggest", "--input", "-", "--json", "-n", "10"], { input: toJsonLines(questions) });
  // A title that gets no suggestion is a miss, though the editor left it as it stands.
  const firsts = asked.stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .map(({ title, suggestions }) => suggestions[0]?.title ?? title);
  const unchanged = firsts.filter((first, index) => first === questions[index].title).length;
  const own = file(
    "own.jsonl",
    toJsonLines(questions.map((question, index) => ({ ...question, edited: firsts[index] }))),
  );
  const em1 = 100 - (100 * unchanged) / questions.length;
  const [run] = await score(own, "--save-predictions", file("saved"));
  expect(run).toMatchObject({ name: "default", em1, rougeL: 100, damage: { anyInFive: 0 } });
  expect(run.unchangedFirst).toBeCloseTo((100 * unchanged) / questions.length);
  expect(unchanged).toBeLessThan(questions.length / 2);
  expect(run.verdict.auc).toBeGreaterThan(0.7);
  expect((await score(own, "--predictions", `default=${file("saved/default.jsonl")}`))[0]).toEqual(run);
  expect((await score(own, "--predictions", file("asked.jsonl", asked.stdout)))[0].em1).toBe(em1);
});

it("drops the unchanged title from every list but the copy's, when asked", async () => {
  const pairs = file(
    "two.jsonl",
    toJsonLines([
      { title: "sort a list", edited: "Sort a list" },
      { title: "Merge", edited: "Merge" },
    ]),
  );
  const lists = file("lists.csv", "sort a list,Sort a list,Sorting a list\nMerge,Merging\n");
  const [kept] = await score(pairs, "--predictions", lists);
  const [dropped, copy] = await score(pairs, "--predictions", lists, "--drop-copies");
  expect([kept.em1, kept.em5, dropped.em1, dropped.em5, copy.em1]).toEqual([50, 100, 50, 50, 50]);
});

it.each([
  [[0.9, 0.8, 0.7], [0.1, 0.1, 0.1], 100],
  [[0.9, 0.2, 0.2], [0.8, 0.1, 0.1], 50],
  [[0.9, 0.6, 0.1], [0.6, 0.6, 0.6], 62.5],
])(
  "finds that the top tenth of originals %j and finals %j is %f percent originals",
  async (originals, finals, share) => {
    const rows = Array.from({ length: 10 }, (_, index) => ({
      title: `rough ${index}`,
      edited: `Final ${index}`,
      suggestions: [],
      editProbability: originals[index] ?? 0,
      finalEditProbability: finals[index] ?? 0,
    }));
    const both = file("verdicts.jsonl", toJsonLines(rows));
    expect((await score(both, "--predictions", both))[0].verdict.originalsInTopTenth).toBe(share);
  },
);

it("prints tables with the copy row and the signature", async () => {
  const { stdout } = await retitle(["evaluate", pairFile, "--predictions", predictions, "--markdown"]);
  expect(stdout).toContain("| predictions | 50.00 | 100.00 | 100.00 | 75.00 |");
  expect(stdout).toMatch(/\| copy \| 0\.00[\s\S]*Signature: .*mrr:exact@5/);
  expect((await retitle(["evaluate", pairFile, "--rules-only"])).stdout).toMatch(/^rules +0\.00 .*\ncopy +0\.00 /m);
});

it.each([
  [["--predictions", file("three.csv", "a\nb\nc\n")], /3 predictions in .*, but 2 pairs/],
  [["--predictions", file("gap.csv", "a\n\nb\n")], /3 predictions .* an empty row, as at line 2, is a pair/],
  [["--predictions", file("one.jsonl", '{"suggestions":[]}\n')], /1 predictions in .*, but 2 pairs/],
  [
    [
      "--predictions",
      file("other.jsonl", toJsonLines(pairs.toReversed().map(({ title }) => ({ title, suggestions: [] })))),
    ],
    /line 1: the title is not that of the pair/,
  ],
  [["--predictions", file("newer.jsonl", '{"formatVersion":2}\n')], /version 2.*upgrade retitle/],
  [["--system", "nothing"], /not default, copy, rules/],
])("refuses bad predictions and systems, case %#", async (args, message) => {
  const { code, stdout, stderr } = await retitle(["evaluate", pairFile, ...args]);
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  expect(stderr).toMatch(message);
});

it("ranks a checker's corrections, and skips one that overlaps another", () => {
  const findings = [
    { start: 4, end: 7, replacements: ["cat", "cut"] },
    { start: 0, end: 3, replacements: ["The"] },
    { start: 5, end: 7, replacements: ["x"] },
  ];
  expect(correctedTitles("teh cta", findings)).toEqual(["The cat", "The cut"]);
});

it("scores titles written from the body on lower-case words, beside the own words and the first sentence", async () => {
  const body = "Hello to all of you. How can I flatten a nested list?";
  const pairs = file(
    "bodies.jsonl",
    toJsonLines([{ title: "lists", body, edited: "how can i FLATTEN a nested list" }]),
  );
  const systems = await score(pairs, "--from-body");
  expect(systems.map(({ name }) => name)).toEqual(["default", "rules", "first-sentence"]);
  expect(systems.map(({ rougeL }) => rougeL > 60)).toEqual([true, true, false]);
  expect(systems[1].rougeL).toBe(100);
  const bare = file("bare.jsonl", toJsonLines([{ title: "lists", edited: "Flatten a list" }]));
  expect((await retitle(["evaluate", bare, "--from-body"])).stderr).toContain("has no body");
});
