import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { checkStep, installStep, runActionStep } from "../support/action-steps.js";
import { scratch } from "../support/command.js";
import { gitHubIssue } from "../support/github.js";
import { mockTracker } from "../support/github-tracker.js";
import { copyWorkingTree } from "../support/working-tree.js";

const file = scratch();
const body = "When I export a report to Excel, the app crashes if the name of a sheet is too long.";

it.each([
  ["native", ""],
  ["wasm", "--no-addons"],
])("installs the Action from a bare checkout, and comments with the model in the %s runtime", async (name, flags) => {
  const actionPath = dirname(file(`${name}/.keep`));
  copyWorkingTree(actionPath);
  const issue = gitHubIssue(7, { title: "[Bug]: It crashes", body });
  const tracker = await mockTracker([issue]);
  const event = file("workspace/event.json", JSON.stringify({ action: "opened", issue }));
  const step = { actionPath, cwd: dirname(event) };

  const installed = await runActionStep(installStep, {
    ...step,
    env: { NODE_OPTIONS: flags, npm_config_prefer_offline: "true" },
  });
  expect(installed.code, installed.stderr).toBe(0);
  expect(existsSync(join(actionPath, "dist/runtime"))).toBe(name === "wasm");

  const env = { ...tracker.env, NODE_OPTIONS: flags, GITHUB_EVENT_PATH: event, GITHUB_REPOSITORY: "acme/widgets" };
  const checked = await runActionStep(checkStep, { ...step, env });
  expect(checked).toEqual({ code: 0, stdout: "The title is weak. Comment: posted.\n", stderr: "" });
  expect(tracker.comments).toMatchObject([{ body: expect.stringMatching(/```text\n\[Bug]: .*(?:Excel|sheet)/) }]);
});
