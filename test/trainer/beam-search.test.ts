import { it } from "vitest";
import { scratch } from "../support/command.js";
import { questions } from "../support/titles.js";
import { expectSameAsTransformers } from "./reference.js";

const file = scratch();

it("finds the beams and scores of Transformers' generate, on the default model", async () => {
  await expectSameAsTransformers("model", file("fp32"), questions, 12);
});
