import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { checkStep, installStep, runActionStep } from "../support/action-steps.js";
import { scratch } from "../support/command.js";
import { openedIssue } from "../support/issue-event.js";
import { copyWorkingTree } from "../support/working-tree.js";

const file = scratch();
const body = "When I export a report to Excel, the app crashes if the name of a sheet is too long.";

it.each([
  ["native", ""],
  ["wasm", "--no-addons"],
])("installs the Action from a bare checkout, and comments with the model in the %s runtime", async (name, flags) => {
  const actionPath = dirname(file(`${name}/.keep`));
  copyWorkingTree(actionPath);
  const tracker = await openedIssue(file, { body });
  const step = { actionPath, cwd: dirname(tracker.env.GITHUB_EVENT_PATH) };

  const installed = await runActionStep(installStep, {
    ...step,
    env: { NODE_OPTIONS: flags, npm_config_prefer_offline: "true" },
  });
  expect(installed.code, installed.stderr).toBe(0);
  expect(existsSync(join(actionPath, "dist/runtime"))).toBe(name === "wasm");

  const env = { ...tracker.env, NODE_OPTIONS: flags };
  const checked = await runActionStep(checkStep, { ...step, env });
  expect(checked).toEqual({ code: 0, stdout: "The title is weak. Comment: posted.\n", stderr: "" });
  expect(tracker.comments).toMatchObject([{ body: expect.stringMatching(/```text\n\[Bug]: .*(?:Excel|sheet)/) }]);
});
