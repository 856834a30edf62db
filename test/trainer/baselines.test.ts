import { appendFileSync, cpSync, readFileSync } from "node:fs";
import { beforeAll, expect, it } from "vitest";
import { jsonLines, python, retitle, retitleJson, runPython, scratch, toJsonLines } from "../support/command.js";

const file = scratch();
const env = { OMP_NUM_THREADS: "1" };
const pairOf = (verb, noun) => ({
  title: `${verb} a ${noun}`,
  body: `I have a ${noun}`,
  edited: `How to ${verb} a ${noun}?`,
  tags: ["python"],
});
const verbs = ["sort", "copy", "read", "split", "merge"];
const pairs = ["list", "file", "page", "string", "table"].map((noun, index) => pairOf(verbs[index], noun));
// Twice over, since a word of only one example is left out of a vocabulary.
const data = file("pairs.jsonl", toJsonLines([...pairs, ...pairs]));
// A pair is never trained on if validation has its final title. A second space hides that, so overfitting pays.
const valid = file(
  "valid.jsonl",
  toJsonLines(pairs.map((pair) => ({ ...pair, edited: pair.edited.replace(" ", "  ") }))),
);

function train(out, preset, source, ...flags) {
  const steps = ["--batch-size", "16", "--patience", "200"];
  const args = ["train", source, "--preset", preset, "--out", file(out), "--python", python, ...steps, ...flags];
  return retitleJson(args, { env });
}

async function predict(folder, questions) {
  const saved = ["--save-predictions", file("saved"), "--python", python, "--beams", "3"];
  const { systems } = await retitleJson(["evaluate", questions, "--system", folder, ...saved], { env });
  const lines = jsonLines(readFileSync(file(`saved/${folder.split("/").at(-1)}.jsonl`), "utf8"));
  return { ...systems[0], lists: lines.map(({ suggestions }) => suggestions.map(({ title }) => title)) };
}

beforeAll(async () => {
  const texts = pairs.flatMap(({ title, body, edited }) => [`Python: ${title} <body> ${body} <code>`, ` ${edited}`]);
  await runPython(["test/trainer/tiny_checkpoints.py", file("checkpoints")], texts);
  await runPython(["test/trainer/tiny_backbone.py", file("checkpoints/qetra"), "plain"], texts.join(" ").match(/\w+/g));
});

const fromScratch = ["--width", "64", "--layers", "1"];
const backbone = (preset) => ["--backbone", file(`checkpoints/${preset}`)];

it.each([
  ["nmt", "0.02", fromScratch],
  ["transformer", "0.005", fromScratch],
  ["bart", "0.005", backbone("bart")],
  ["codebert", "0.005", [...backbone("codebert"), "--layers", "1"]],
  ["codet5", "0.01", backbone("codet5")],
  ["paper", "0.01", backbone("qetra")],
])("overfits a handful of pairs with %s", async (preset, rate, flags) => {
  const steps = ["--valid", valid, "--epochs", "150", "--learning-rate", rate];
  expect((await train(preset, preset, data, ...steps, ...flags)).readsInput).toBe(true);
  const { em1, lists } = await predict(file(preset), file("once.jsonl", toJsonLines(pairs)));
  expect(lists.map((titles) => titles[0])).toEqual(pairs.map(({ edited }) => edited));
  expect(lists[0]).toHaveLength(3);
  expect(em1).toBe(100);
});

it("moves codebert's pretrained encoder far less than its new decoder", async () => {
  const flags = ["--valid", valid, "--epochs", "5", "--learning-rate", "0.005", "--layers", "1"];
  await train("careful", "codebert", data, ...flags, ...backbone("codebert"));
  const moves = await runPython(["test/trainer/embedding_moves.py", file("checkpoints/codebert"), file("careful")]);
  expect(moves.encoder).toBeGreaterThan(0);
  expect(moves.encoder).toBeLessThan(moves.decoder / 5);
});

it("overfits with bilstm-cc, which copies a word that is not in its vocabulary", async () => {
  const rare = Array.from({ length: 38 }, (_, index) => pairOf(verbs[index % 5], `name${index}`));
  const training = file("rare.jsonl", toJsonLines([...pairs, ...pairs, ...rare]));
  const flags = ["--valid", valid, "--epochs", "40", "--learning-rate", "0.02", ...fromScratch];
  await train("copier", "bilstm-cc", training, ...flags);
  expect(readFileSync(file("copier/words.json"), "utf8")).not.toContain("Zoë_9");
  const { lists } = await predict(file("copier"), file("new.jsonl", toJsonLines([pairOf("read", "Zoë_9"), ...pairs])));
  expect(lists.map((titles) => titles[0])).toEqual(["How to read a Zoë_9?", ...pairs.map(({ edited }) => edited)]);
});

it("says when a network has learned nothing, and says so again when it is scored", async () => {
  const flags = ["--preset", "transformer", ...fromScratch, "--epochs", "2", "--valid", valid, "--python", python];
  const trained = await retitle(["train", data, ...flags, "--out", file("idle"), "--json"], { env });
  const { bestLoss, startLoss, readsInput } = JSON.parse(trained.stdout);
  expect([bestLoss < startLoss, readsInput]).toEqual([true, false]);
  expect(trained.stderr).toContain("has learned nothing of use from 20 examples in 2 steps");
  const scored = await retitle(["evaluate", valid, "--system", file("idle"), "--python", python], { env });
  expect(scored.stderr).toContain("learned nothing");
});

it("opens a baseline of format version 1, and notices a damaged one", async () => {
  const folder = "test/fixtures/baseline-v1";
  const { lists } = await predict(folder, file("one.jsonl", toJsonLines([pairOf("sort", "deque")])));
  expect(lists[0][0]).toBe("How to sort a deque?");

  cpSync(folder, file("damaged"), { recursive: true });
  appendFileSync(file("damaged/words.json"), " ");
  const { code, stderr } = await retitle(["evaluate", data, "--system", file("damaged"), "--python", python]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("words.json is damaged")]);
});

it("names a backbone that does not suit the preset", async () => {
  await expect(train("wrong", "bart", data, ...backbone("codebert"))).rejects.toThrow("does not suit this preset");
});
