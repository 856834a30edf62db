import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { retitleJson } from "../support/command.js";
import { dataPath, eachLanguage, languages } from "./data.js";

const keys = {
  Pairs: "pairs",
  "BLEU-4": "bleu4",
  "ROUGE-L": "rougeL",
  CIDEr: "cider",
  GLEU: "gleu",
  "EM@1": "em1",
  "EM@5": "em5",
  MRR: "mrr",
  "EM@10": "em10",
};

/** The two tables of reference figures in the data's README, as rows of cells. */
const [plain, published] = readFileSync(dataPath("README.md"), "utf8")
  .match(/^\| Language .*\n(?:\|.*\n)+/gm)
  .map((table) =>
    table
      .trim()
      .split("\n")
      .map((line) =>
        line
          .split("|")
          .slice(1, -1)
          .map((cell) => cell.trim()),
      ),
  );

it.each([
  ["by default", plain, []],
  ["as published", published, ["--as-published"]],
])("reproduces the figures of the authors' predictions %s", async (_, [header, , ...rows], flags) => {
  const given = [5, 10].flatMap((beams) =>
    eachLanguage(`predictions-${beams}.csv`).flatMap((path) => ["--predictions", `beams${beams}=${path}`]),
  );
  const { systems } = await retitleJson([
    "evaluate",
    ...eachLanguage("test.csv"),
    ...given,
    "--resamples",
    "100",
    ...flags,
  ]);
  expect(rows.map(([language]) => language)).toEqual(languages);
  for (const [index, [language, ...figures]] of rows.entries()) {
    for (const [column, figure] of figures.entries()) {
      const key = keys[header[column + 1]];
      const ours = systems[key === "em10" ? 1 : 0].groups[index][key];
      expect(Math.abs(ours - Number(figure)), `${language} ${key} ${ours}`).toBeLessThanOrEqual(0.01);
    }
  }
});
