import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { afterAll, expect, it } from "vitest";
import { createSuggester } from "../../dist/node/index.js";
import { readPosts } from "../../src/node/posts/questions.js";
import { damageFinder } from "../../src/research/evaluate/metrics/damage.js";
import { collect, retitleJson } from "../support/command.js";
import { dataPath, eachLanguage } from "./data.js";

const suggester = await createSuggester({ threads: 1, settings: {} });
const rules = await createSuggester({ rulesOnly: true, settings: {} });
afterAll(() => suggester.close());
const shareOf = (answers, test) => answers.filter(test).length / answers.length;

async function answersTo(file, count, own = suggester) {
  const posts = (await collect(readPosts(dataPath("questions", file)))).slice(0, count).map(({ value }) => value);
  return (await collect(own.suggestAll(posts))).map((answer, index) => ({
    id: posts[index].id,
    post: posts[index],
    ...answer,
  }));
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

it("damages nothing in a fix, negations included", () => {
  const damaged = drafts.filter(({ title, post, suggestions }) =>
    suggestions.some((one) => one.type === "fix" && damageFinder({ ...post, title })(one.title).length > 0),
  );
  expect(damaged.map(({ title }) => title)).toEqual([]);
});

it("mends many drafts, with no filler, and leaves no flagged title without a finding", () => {
  expect(shareOf(drafts, ({ suggestions }) => suggestions.length > 0)).toBeGreaterThan(0.33);
  expect(drafts.flatMap(({ suggestions }) => suggestions).filter(({ score }) => score < 0.3)).toEqual([]);
  expect(drafts.filter(({ verdict, findings }) => verdict === "edit" && findings.length === 0)).toEqual([]);
});

it.each([
  ["the model", suggester],
  ["the rules alone", rules],
])("calls few well-received titles vague or leads them with a rewrite, with %s", async (_, own) => {
  const answers = await answersTo("unseen-well-received.jsonl.gz", 705, own);
  const isRewritten = ({ findings, suggestions }) =>
    findings[0]?.kind === "vague" || suggestions[0]?.type === "rewrite";
  expect(shareOf(answers, isRewritten)).toBeLessThanOrEqual(0.03);
});

it("keeps the default mode's quality on the validation pairs of a language", async () => {
  const pairs = eachLanguage("valid.csv")[0];
  const [model] = (await retitleJson(["evaluate", pairs, "--threads", "1"])).systems;
  expect(model.em1).toBeGreaterThan(5);
  // A rewrite may bring in a negation, which that metric would count.
  expect(model.damage.identifiers + model.damage.numbers + model.damage.characters).toBeLessThan(1);
  const [written, , firstSentence] = (await retitleJson(["evaluate", pairs, "--from-body", "--threads", "1"])).systems;
  expect(written.rougeL).toBeGreaterThan(Math.max(33, firstSentence.rougeL + 8));
});
