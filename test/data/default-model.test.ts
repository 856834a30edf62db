import { expect, it } from "vitest";
import { applyRules } from "../../src/core/rules/apply-rules.js";
import { Tokenizer } from "../../src/core/text/tokenizer.js";
import { readPieces } from "../../src/node/model-folder.js";
import { readQuestions } from "../../src/node/posts/questions.js";
import { collect, retitleJson } from "../support/command.js";
import { dataPath, eachLanguage } from "./data.js";

it("keeps its quality on the validation pairs of two languages", async () => {
  const [model] = (
    await retitleJson(["evaluate", ...eachLanguage("valid.csv").slice(0, 2), "--keep-variants", "--threads", "1"])
  ).systems;
  expect(model.em1).toBeGreaterThan(13);
  expect(model.em5).toBeGreaterThan(21);
  expect(model.unchangedFirst).toBeLessThan(3);
  expect(model.damage.any).toBeLessThan(0.5);
  expect(model.verdict.auc).toBeGreaterThan(0.68);
});

it("loses no character of a real draft's title, and its rules settle in one run", async () => {
  const tokenizer = new Tokenizer(await readPieces("model"));
  const drafts = (await collect(readQuestions(dataPath("questions", "asked-2018.jsonl.gz")))).map(({ value }) => value);
  expect(drafts.length).toBeGreaterThan(30_000);
  const changed = drafts.filter(({ title, tags }) => {
    const slots = [];
    const fixed = applyRules(title, tags).title;
    return tokenizer.decode(tokenizer.encode(title, slots), slots) !== title || applyRules(fixed, tags).title !== fixed;
  });
  expect(changed.map(({ title }) => title)).toEqual([]);
});
