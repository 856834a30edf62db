import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { checkStep, installStep, runActionStep } from "../support/action-steps.js";
import { scratch } from "../support/command.js";
import { openedIssue } from "../support/issue-event.js";
import { copyWorkingTree } from "../support/working-tree.js";

const file = scratch();
const body = "When I export a report to Excel, the app crashes if the name of a sheet is too long.";
// Notes each time that the native runtime is loaded with its telemetry on.
const watcher = file(
  "watch-loads.cjs",
  `const { dlopen } = process;
  process.dlopen = (module, path, ...rest) => {
    if (path.includes("onnxruntime") && process.env.ORT_DISABLE_TELEMETRY !== "1")
      require("node:fs").writeFileSync(__dirname + "/telemetry", "");
    return dlopen(module, path, ...rest);
  };`,
);

it.each([
  ["native", ""],
  ["wasm", "--no-addons"],
])("installs the Action from a bare checkout, and comments with the model in the %s runtime", async (name, flags) => {
  const actionPath = dirname(file(`${name}/.keep`));
  copyWorkingTree(actionPath);
  const tracker = await openedIssue(file, { body });
  const step = { actionPath, cwd: dirname(tracker.env.GITHUB_EVENT_PATH) };

  const runner = { NODE_OPTIONS: `${flags} --require "${watcher}"`, ORT_DISABLE_TELEMETRY: "" };
  const installed = await runActionStep(installStep, {
    ...step,
    env: { ...runner, npm_config_prefer_offline: "true" },
  });
  expect(installed.code, installed.stderr).toBe(0);
  expect(existsSync(join(actionPath, "dist/runtime"))).toBe(name === "wasm");

  const env = { ...tracker.env, ...runner };
  const checked = await runActionStep(checkStep, { ...step, env });
  expect(checked).toEqual({ code: 0, stdout: "The title is weak. Comment: posted.\n", stderr: "" });
  expect(tracker.comments).toMatchObject([{ body: expect.stringMatching(/```text\n\[Bug]: .*(?:Excel|sheet)/) }]);
  expect(existsSync(file("telemetry"))).toBe(false);
});
