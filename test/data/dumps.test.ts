import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { retitle, retitleJson, scratch } from "../support/command.js";
import { dataPath } from "./data.js";

const file = scratch();
const listed = [
  ...readFileSync(dataPath("README.md"), "utf8").matchAll(/^\| `(.+?)` \| ([\d,]+) \| (\d+ \(\d+\)) \| (.+?) \|/gm),
];

it("has the README's four dumps to check", () => {
  expect(listed).toHaveLength(4);
});

it.each(listed.map((match) => match.slice(1)))(
  "finds the listed pairs in %s",
  async (name, questions, all, filtered) => {
    const command = ["mine", dataPath("dumps", name), "--out", file(`out-${name}`)];
    const found = async (...flags) => {
      const { splits, counts } = await retitleJson([...command, ...flags]);
      expect(counts.questions).toBe(Number(questions.replace(",", "")));
      const total = (key) => Object.values(splits).reduce((sum, split) => sum + split[key], 0);
      return `${total("pairs")} (${total("questions")})`;
    };
    expect(await found("--all")).toBe(all);
    if (filtered === "0") await expect(found()).rejects.toThrow("--all");
    else expect(await found()).toBe(filtered);
  },
);

it("names the table that a dump lacks", async () => {
  expect(
    (await retitle(["mine", dataPath("dumps", "dba.meta-2024-posts-only"), "--out", file("none")])).stderr,
  ).toContain("no PostHistory.xml");
});
