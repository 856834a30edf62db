import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { main, python, retitle, scratch, start, toJsonLines } from "../support/command.js";

const file = scratch();
const pairsOf = (language, split, count) =>
  Array.from({ length: count }, (_, index) => {
    const thing = `${language}_${split}${index}`;
    return { title: `sort a ${thing}`, body: "It fails", edited: `Sort a ${thing} in ${language}`, tags: [language] };
  });
for (const [split, count] of Object.entries({ train: 16, valid: 4, test: 4 })) {
  const pairs = ["python", "java", "go"].flatMap((language) => pairsOf(language, split, count));
  file(`data/${split}.jsonl`, toJsonLines(pairs));
}
const plan = file(
  "plan.json",
  JSON.stringify({
    beams: 2,
    threads: 1,
    training: { width: 64, layers: 1, epochs: 60, patience: 60, learningRate: 0.02, leaveOut: ["go"] },
    systems: {
      body: { preset: "bilstm-cc", input: "body" },
      each: { preset: "bilstm-cc", perLanguage: true },
      absent: { system: file("no-such-model") },
    },
    comparisons: {
      main: { systems: ["each", "body"], languages: ["python", "java"] },
      broken: { systems: ["body", "absent"], languages: ["python", "java"] },
    },
  }),
);
const args = ["experiment", plan, file("data"), "--out", file("out"), "--python", python, "--jobs", "2", "--json"];

it("trains a plan's systems, goes on after a kill and past a failure, and never repeats a run", async () => {
  const killed = start(process.execPath, [main, ...args]);
  await vi.waitFor(() => expect(killed.output.stderr).toContain("training on"), { timeout: 200_000 });
  killed.child.kill("SIGKILL");
  await killed.done;

  const first = await retitle(args);
  expect(first.stderr).toMatch(/^retitle: absent: the system .* is not default/m);
  expect(first.code).toBe(1);
  const { comparisons, unfinished } = JSON.parse(first.stdout);
  expect(unfinished).toEqual(["broken"]);
  const [{ rounds, costs }] = comparisons;
  // Only a network that sees the title can copy its name, and each language's own must answer its pairs.
  expect(rounds[0].systems.map(({ name, pairs, em1 }) => [name, pairs, em1])).toEqual([
    ["each", 8, 100],
    ["body", 8, 0],
    ["copy", 8, 0],
  ]);
  expect(costs).toMatchObject([
    { system: "each", networks: 2, trainPairs: 32, examples: 60 * 32 },
    { system: "body", networks: 1, trainPairs: 32 },
  ]);
  expect(costs[0].millisecondsPerQuestion).toBeGreaterThan(0);
  expect(readFileSync(file("out/results.md"), "utf8")).toMatch(/^\| each \| 100\.00 \|/m);

  const models = readdirSync(file("out/runs")).map((run) => file(`out/runs/${run}/model`));
  for (const model of models) rmSync(model, { recursive: true });
  const second = await retitle([...args, "--only", "main"]);
  expect([second.code, second.stdout]).toEqual([0, first.stdout]);
  expect(models.filter(existsSync)).toEqual([]);
});
