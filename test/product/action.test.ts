import { existsSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { afterEach, describe, expect, it, vi } from "vitest";
import { runAction } from "../../src/node/github/action.js";
import { commentMarker, commentText } from "../../src/node/github/comment-text.js";
import { actionDefinition, checkStep, runActionStep } from "../support/action-steps.js";
import { main, scratch, start } from "../support/command.js";
import { gitHubFailures, gitHubUser } from "../support/github.js";
import { isA, token } from "../support/github-tracker.js";
import { openedIssue } from "../support/issue-event.js";
import { failures } from "../support/mock-service.js";

const file = scratch();
const error = "ValueError: sheet name exceeds 31 characters";
const bodyWith = (line) => `### What happened?\n\nI exported a report.\n\n\`\`\`\n${line}\n\`\`\`\n`;
const good = "Export to Excel fails when a sheet name has 32 characters";

async function opened(fields = {}, self?) {
  const tracker = await openedIssue(file, { body: bodyWith(error), ...fields }, self);
  for (const [name, value] of Object.entries(tracker.env)) vi.stubEnv(name, value);
  return tracker;
}
afterEach(() => void vi.unstubAllEnvs());

const run = (options = {}) => runAction({ rulesOnly: true, ...options });

describe("the last step of action.yml", () => {
  const cwd = dirname(file(".keep"));
  const runStep = (env, inputs = {}) =>
    runActionStep(checkStep, { actionPath: resolve("."), cwd, env, inputs: { "rules-only": "true", ...inputs } });

  it("comments with the model, and keeps the issue's text from the shell and the log", async () => {
    const line = "ValueError: $(touch ran) `touch ran` ::error::x ##[error] @octocat #12";
    const { env, comments, issue } = await opened({ body: `${bodyWith(line)}\n::stop-commands::x` });
    const result = await runStep(env, { "rules-only": "false" });
    expect(result).toEqual({ code: 0, stdout: "The title is weak. Comment: posted.\n", stderr: "" });
    expect(comments).toMatchObject([{ body: expect.stringContaining("```text\n[Bug]: ") }]);
    expect(issue.title).toBe("[Bug]: It crashes");
    expect(existsSync(file("ran"))).toBe(false);
    expect(
      actionDefinition
        .split("run: |")
        .slice(1)
        .join("")
        .replace(/env:[\s\S]*?SETTINGS: .*/, ""),
    ).not.toContain("${{");
  });

  it("takes the repository's settings, and refuses an input that is neither true nor false", async () => {
    const { env, comments } = await opened({ title: good });
    file("our settings.json", '{ "titleLength": { "min": 70 } }');
    expect((await runStep(env, { settings: "our settings.json" })).code).toBe(0);
    expect(comments[0].body).toContain("at least 70 characters");
    expect(await runStep(env, { rename: "yes" })).toMatchObject({ code: 1, stderr: expect.stringContaining("rename") });
  });

  it("renames when asked, and fails with the cause when it may not write", async () => {
    const { env, issue, inject, comments } = await opened();
    inject(gitHubFailures.forbidden, { when: isA("PATCH") });
    const refused = await runStep(env, { rename: "true" });
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("not accessible by integration") });
    expect(refused.stderr).not.toContain(token);
    expect((await runStep(env, { rename: "true" })).code).toBe(0);
    expect([issue.title, comments]).toEqual([`[Bug]: ${error}`, []]);
  });
});

it("has the same workflow in the docs and the examples", () => {
  expect(readFileSync("docs/github.md", "utf8")).toContain(readFileSync("examples/retitle-workflow.yml", "utf8"));
});

it("posts one comment, updates it, and removes it, whatever the event says", async () => {
  const { issue, comments, writes, rename } = await opened();
  await run();
  await run();
  expect(comments).toMatchObject([{ body: expect.stringContaining(`\n[Bug]: ${error}\n`) }]);
  issue.body = bodyWith("KeyError: no column named total");
  await run();
  expect(comments).toMatchObject([{ id: 1, body: expect.stringContaining("no column named total") }]);
  rename(issue, good);
  await run();
  await run();
  expect([comments, writes()]).toEqual([[], ["POST", "PATCH", "DELETE"]]);
});

it.each([
  ["a workflow's", undefined],
  ["a person's", gitHubUser("maintainer")],
])("finds its comment on a later page, and leaves a copy alone, with %s token", async (_, self) => {
  const { issue, comments, comment, rename, writes } = await opened({}, self);
  comment(`${commentMarker}\n\nMine now`);
  comment(`> ${commentMarker}`, gitHubUser("echo[bot]", "Bot"));
  for (let count = 0; count < 120; count++) comment("+1", null);
  const others = structuredClone(comments);
  await run();
  await run();
  rename(issue, good);
  await run();
  expect([comments, writes()]).toEqual([others, ["POST", "DELETE"]]);
});

it.each([
  ["needs only cosmetic fixes", { title: "export to excel doesnt keep teh column widths of merged cells" }],
  ["is a pull request's", { isPull: true }],
  ["is a closed issue's", { state: "closed" }],
  ["is a locked issue's", { locked: true }],
  ["is a bot's", { user: gitHubUser("monitor[bot]", "Bot") }],
])("writes nothing for a title that %s", async (_, fields) => {
  const { writes, requests } = await opened(fields);
  await run({ rename: true });
  expect([requests.length > 0, writes()]).toEqual([true, []]);
});

it("passes over an event that has no issue, and refuses a file that is no event", async () => {
  const { requests } = await opened();
  file("event.json", '{ "pull_request": { "number": 7 } }');
  expect([await run(), requests]).toEqual([expect.stringContaining("not about an issue"), []]);
  file("event.json", "{");
  await expect(run()).rejects.toThrow("is not an event");
});

it("does not rename again after a person has changed the title back", async () => {
  const { issue, rename, writes } = await opened();
  await run({ rename: true });
  rename(issue, "[Bug]: It crashes");
  await run({ rename: true });
  expect([issue.title, writes()]).toEqual(["[Bug]: It crashes", ["PATCH", "POST"]]);
});

it("does not rename over a title that changes during the run", async () => {
  const { issue, inject, writes } = await opened();
  const when = ({ path }) => path.endsWith("/events");
  inject(failures.tooMany, { when }).then(() => Object.assign(issue, { title: good }));
  await run({ rename: true });
  expect([issue.title, writes()]).toEqual([good, []]);
});

it.each([
  ["403 of a rate limit", gitHubFailures.secondaryLimit(), false],
  ["429", failures.tooMany, false],
  ["503", failures.unavailable, false],
  ["502 after the comment was stored", failures.badGateway, true],
])("ends with one comment after a %s", async (_, failure, takesEffect) => {
  const { inject, comments } = await opened();
  inject(gitHubFailures.primaryLimit());
  inject(failure, { when: isA("POST"), takesEffect });
  expect([await run(), comments.length]).toEqual(["The title is weak. Comment: posted.", 1]);
});

it("posts no second comment after a kill, and removes one that a run without a queue left", async () => {
  const { env, inject, comments, comment } = await opened();
  const stored = inject(failures.silent, { when: isA("POST"), takesEffect: true });
  const { child, done } = start(process.execPath, [main, "action", "--rules-only"], { env });
  await stored;
  child.kill("SIGKILL");
  await done;
  comment(comments[0].body, comments[0].user);
  await run();
  expect(comments).toMatchObject([{ id: 1 }]);
});

it("sets all but plain words as code, whatever the issue holds", () => {
  const pieces = [
    ...'`"@#*_[]()<>!\\|~&:$ \n\r\u2028.-a1',
    "```",
    "@octocat",
    "GH-1",
    "www.a.com",
    "<!--",
    "<b>",
    ":+1:",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 25 }).map((parts) => parts.join(""));
  const markdown = new MarkdownIt({ html: true, linkify: true });
  const property = fc.property(text, text, (quoted, title) => {
    const findings = [{ kind: "vague" as const, message: `It has "${quoted}", and ${title}.` }];
    const blocks = markdown.parse(commentText({ findings, suggestions: [{ title }, { title: quoted }] as never }), {});
    const inline = blocks.filter(({ type }) => type === "inline");
    expect([inline.length, blocks.filter(({ type }) => type === "fence").length]).toEqual([4, 2]);
    for (const { type, content } of inline[1]!.children!)
      if (type !== "code_inline") expect(`${type} ${content}`).toMatch(/^text(?: [A-Za-z\d]*[.,;]?| ?[.,;]*)*$/);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
