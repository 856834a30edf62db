import { expect, it } from "vitest";
import { createSuggester } from "../../dist/node/index.js";
import { isWeak } from "../../src/core/explain/standing.js";
import { splitIssueTitle } from "../../src/core/text/issue-title.js";
import { readPosts } from "../../src/node/posts/questions.js";
import { collect } from "../support/command.js";
import { dataPath } from "./data.js";

it("calls few real issues' final titles weak, and keeps every prefix", async () => {
  const rows = await collect(readPosts(dataPath("issues", "train.jsonl.gz")));
  const issues = rows.filter((_, at) => at % 20 === 0).map(({ value }) => value);
  const answers = await collect((await createSuggester({ rulesOnly: true, settings: {} })).suggestAll(issues));
  expect(answers.filter(isWeak).length / answers.length).toBeLessThan(0.05);
  const mended = answers.filter(({ title, suggestions }) => splitIssueTitle(title).prefix && suggestions.length > 0);
  expect(mended.length).toBeGreaterThan(50);
  for (const { title, suggestions } of mended)
    for (const one of suggestions) expect(one.title.startsWith(splitIssueTitle(title).prefix), title).toBe(true);
});
