import { beforeAll, expect, it } from "vitest";
import { runPython, scratch } from "../support/command.js";

const file = scratch();
const found = {};
beforeAll(async () => Object.assign(found, await runPython(["test/trainer/reference_passes.py", file("passes")])));

it.each(["relu", "gated-gelu"])("labels and scores titles side by side as Transformers does alone, with %s", (kind) => {
  expect(found.errors[kind].titles).toBe(9);
  expect(found.errors[kind].labels).toBeLessThan(1e-3);
  expect(found.errors[kind].losses).toBeLessThan(1e-3);
});

it("loses no detail in bf16 when all logits share a large offset", () => {
  expect(found.shift).toBeLessThan(0.1);
});

it("pulls back a student that is far surer than its teacher", () => {
  expect(found.slope).toEqual([0.01, -0.0025, -0.0025, -0.0025, -0.0025].map((slope) => expect.closeTo(slope, 3)));
});

it("keeps the logits small over a long run in bf16, and ends as sure as the teacher", async () => {
  const run = await runPython(["test/trainer/long_bf16_run.py", file("long")]);
  expect(run).toMatchObject({ steps: 2000, precision: "bf16", sure: expect.closeTo(0.999, 3) });
  expect(run.largest).toBeLessThan(25);
});
