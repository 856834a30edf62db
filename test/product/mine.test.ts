import { existsSync, readdirSync, readFileSync, truncateSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { readPairs } from "../../src/node/posts/questions.js";
import { readTrainingData } from "../../src/research/train/training-data.js";
import { jsonLines, retitle, retitleJson, scratch } from "../support/command.js";
import { change, day, manyQuestions, post, row, writeDump } from "../support/dump.js";

const file = scratch();
const splits = ["train", "valid", "test"];
let runs = 0;

async function mined(dump, ...flags) {
  const out = file(`out${++runs}`);
  const manifest = await retitleJson(["mine", dump, "--out", out, ...flags]);
  const bySplit = flags.includes("csv")
    ? []
    : splits.map((split) => jsonLines(readFileSync(join(out, `${split}.jsonl`), "utf8")));
  return { out, manifest, bySplit, pairs: bySplit.flat().sort((a, b) => a.id - b.id) };
}

describe("a question's history", () => {
  const posts = [
    post(1, "Final é title", { Tags: "<c#><.net>", ContentLicense: "CC BY-SA 3.0" }),
    post(2, "Title A", { Tags: "|c#|.net|", OwnerUserId: undefined }),
    post(3, "Never changed"),
    post(4, "Tab key is ignored", { Tags: "<javascript>" }),
    row({ Id: 9, PostTypeId: 2, Score: 50 }),
    post(1_000_000_001, "Planted"),
  ];
  const history = [
    ...[change(1, 1, 1, "first title "), change(1, 2, 1, "First body"), change(1, 5, 2, "Second body")],
    ...[change(1, 4, 3, "second title"), change(1, 5, 4, "Third body"), change(1, 4, 5, "first title")],
    ...[change(1, 4, 6, "Final é title"), change(1, 7, 7, "Final é title", { UserId: 8 })],
    ...[change(2, 1, 1, "Title A"), change(2, 4, 2, "Title B"), change(2, 7, 3, "Title A", { UserId: undefined })],
    ...[change(3, 1, 1, "Never changed "), change(9, 2, 1, "An answer"), change(1_000_000_001, 1, 1, "planted")],
    change(4, 1, 1, "Tab\x0e key ignored@").replace("@", "&#x0E;"),
  ].reverse();
  const dump = writeDump(file, "site", posts, history);

  it("writes the questions that were never retitled, which training takes as posts", async () => {
    const { out, manifest } = await mined(dump);
    const posts = jsonLines(readFileSync(join(out, "posts.jsonl"), "utf8"));
    expect(posts).toMatchObject([
      { id: 3, site: "site", title: "Never changed", bodyFormat: "html", score: expect.any(Number) },
    ]);
    expect(posts[0].body).toMatch(/^<p>/);
    expect(manifest.posts).toMatchObject({ file: "posts.jsonl", questions: 1 });
    expect((await readTrainingData({ data: [out], posts: [out], seed: 1 })).posts.count).toBe(1);
  });

  it("pairs each distinct earlier title with the current one, and the body of its time", async () => {
    const { pairs, manifest } = await mined(dump);
    expect(pairs).toMatchObject([
      {
        id: 1,
        site: "site",
        title: "first title",
        edited: "Final é title",
        body: "First body",
        bodyFormat: "markdown",
      },
      {
        id: 1,
        title: "second title",
        body: "Second body",
        tags: ["c#", ".net"],
        date: day(6),
        byOwner: true,
        license: "CC BY-SA 3.0",
      },
      {
        id: 2,
        title: "Title B",
        edited: "Title A",
        tags: ["c#", ".net"],
        date: day(3),
        byOwner: false,
        license: "CC BY-SA 4.0",
      },
      { id: 4, title: "Tab key ignored" },
    ]);
    expect(manifest).toMatchObject({
      formatVersion: 1,
      counts: { questions: 5, illegalCharacters: 2, dropped: { invalid: 1, titleNeverChanged: 1 } },
    });
  });

  it("gives the latest body when asked, and matches whole tags", async () => {
    expect((await mined(dump, "--body", "latest")).pairs[0]).toMatchObject({
      body: "<p>Latest body</p>",
      bodyFormat: "html",
    });
    expect((await retitle(["mine", dump, "--tags", "java", "--out", file("java")])).stderr).toContain(
      "3 have none of the tags java",
    );
  });

  it("is the same in every encoding", async () => {
    const marked = writeDump(
      file,
      "marked/site",
      posts,
      history,
      (text) => `\ufeff${text.replace("?>", "?><!-- <licence> -->")}`,
    );
    const wide = writeDump(file, "wide/site", posts, history, (text) => Buffer.from(`\ufeff${text}`, "utf16le"));
    const [plain, ...others] = await Promise.all([dump, marked, wide].map((folder) => mined(folder)));
    for (const other of others) expect(other.pairs).toEqual(plain.pairs);
  });
});

it("applies the paper's filters, counts what each drops, and says which to loosen", async () => {
  const posts = [
    post(1, "New", { Score: 4 }),
    post(2, "New", { AcceptedAnswerId: undefined }),
    post(3, "New", { DeletionDate: day(9) }),
  ];
  const dump = writeDump(
    file,
    "filtered",
    posts,
    [1, 2, 3].map((id) => change(id, 1, 1, "old")),
  );
  const { code, stderr } = await retitle(["mine", dump, "--out", file("none")]);
  expect(stderr).toMatch(/1 score under 5 \(lower --min-score.*\n.*1 have no accepted answer \(add --all\)/);
  expect([code, existsSync(file("none"))]).toEqual([1, false]);
  expect((await mined(dump, "--min-score", "-1")).manifest.counts.dropped).toMatchObject({
    score: 0,
    noAcceptedAnswer: 1,
    deleted: 1,
  });
  expect((await mined(dump, "--all")).pairs.map(({ id }) => id)).toEqual([1, 2]);
});

describe("the splits", () => {
  const dump = writeDump(file, "many", ...manyQuestions(100));
  const idsOf = ({ bySplit }) => bySplit.map((pairs) => [...new Set(pairs.map(({ id }) => id))]);

  it("are 80/10/10 by question, and depend on the seed alone", async () => {
    const [first, again, other] = await Promise.all([mined(dump), mined(dump), mined(dump, "--seed", "2")]);
    expect(idsOf(first).map(({ length }) => length)).toEqual([80, 10, 10]);
    expect(new Set(idsOf(first).flat()).size).toBe(100);
    expect(again.manifest).toEqual(first.manifest);
    expect(idsOf(other)).not.toEqual(idsOf(first));
  });

  it("hold out the newest questions, by time", async () => {
    const [train, valid, test] = (await mined(dump, "--split", "time")).bySplit.map((pairs) =>
      pairs.map(({ asked }) => asked).sort(),
    );
    expect([train.at(-1) < valid[0], valid.at(-1) < test[0]]).toEqual([true, true]);
  });

  it.each(["jsonl", "csv"])("feed train and evaluate as %s", async (format) => {
    const { out } = await mined(dump, "--format", format);
    const { train, valid } = await readTrainingData({ data: [out], seed: 1 });
    expect([train.length, valid.length]).toEqual([160, 20]);
    expect((await retitleJson(["evaluate", out, "--system", "copy"])).systems[0].pairs).toBe(20);
  });
});

it("keeps a title that looks like a formula as text in the CSV, and reads it back whole", async () => {
  const { out } = await mined(
    writeDump(file, "formula", [post(1, '=SUM("a",1)')], [change(1, 1, 1, "@Override")]),
    "--format",
    "csv",
  );
  expect(readFileSync(join(out, "train.csv"), "utf8")).toContain('" @Override"," Latest body <code> "," =SUM(');
  expect(await readPairs(join(out, "train.csv"))).toMatchObject([{ title: "@Override", edited: '=SUM("a",1)' }]);
});

it("still opens a dataset of format version 1, and refuses a newer one", async () => {
  const { train, valid } = await readTrainingData({ data: ["test/fixtures/dataset-v1"], seed: 1 });
  expect([train.length, valid.length]).toEqual([2, 2]);
  const newer = dirname(file("newer/manifest.json", '{"format":"retitle-dataset","formatVersion":2}'));
  expect((await retitle(["evaluate", newer, "--system", "copy"])).stderr).toContain("upgrade retitle");
});

it("refuses a dump whose text is not UTF-8, and garbles nothing", async () => {
  const xml = `<?xml version="1.0" encoding="windows-1252"?><posts>${post(1, "café menu")}</posts>`;
  const dump = dirname(file("legacy/Posts.xml", Buffer.from(xml, "latin1")));
  const { code, stderr } = await retitle(["audit", dump, "--rules-only", "--out", file("legacy.csv")]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("row with Id 1 is not UTF-8")]);
});

describe("a failed run", () => {
  const good = writeDump(file, "good", ...manyQuestions(20));
  const cut = writeDump(file, "cut", ...manyQuestions(20));
  truncateSync(join(cut, "PostHistory.xml"), 9000);

  it.each([
    [cut, /PostHistory.xml is cut short/],
    [join(good, "Posts.xml"), /has no PostHistory.xml/],
    [file("nowhere"), /no such file or folder/],
    [dirname(file("empty/readme.txt", "")), /is not a data dump/],
  ])("names its cause and leaves the earlier dataset whole, case %#", async (dump, message) => {
    const { out } = await mined(good);
    const before = readFileSync(join(out, "train.jsonl"));
    const { code, stderr } = await retitle(["mine", dump, "--out", out, "--seed", "5"]);
    expect(stderr).toMatch(message);
    expect(code).toBe(1);
    expect(readFileSync(join(out, "train.jsonl"))).toEqual(before);
    expect(readdirSync(dirname(out)).filter((name) => name.includes("partial"))).toEqual([]);
  });

  it("replaces an earlier dataset, but never a folder with other files", async () => {
    const { out, manifest } = await mined(good);
    expect((await retitleJson(["mine", good, "--out", out, "--seed", "5"])).splits).not.toEqual(manifest.splits);
    const own = dirname(file("own/train.jsonl", "precious"));
    expect((await retitle(["mine", good, "--out", own])).stderr).toContain(
      "holds train.jsonl, which retitle mine did not write",
    );
  });
});
