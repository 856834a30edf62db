import { readFileSync } from "node:fs";
import { start } from "./command.js";
import { token } from "./github-tracker.js";

export const actionDefinition = readFileSync("action.yml", "utf8");
export const [installStep, checkStep] = actionDefinition.split("- name:").slice(1);

/** As the runner does it: the inputs' defaults, then the step's variables, then bash with its flags. */
export function runActionStep(step, { actionPath, cwd, env = {}, inputs = {} }) {
  const defaults = [...actionDefinition.matchAll(/^ {2}([\w-]+):\n.*\n +default: "(.*)"/gm)].map((match) =>
    match.slice(1),
  );
  const given = { ...Object.fromEntries(defaults), token, ...inputs };
  const own = [...step.matchAll(/(\w+): \$\{\{ inputs\.([\w-]+) }}/g)].map(([, name, input]) => [name, given[input]]);
  const all = { ...env, GITHUB_TOKEN: "", GITHUB_ACTION_PATH: actionPath, ...Object.fromEntries(own) };
  const script = step.split("run: |\n")[1].replace(/^ {8}/gm, "");
  return start("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", script], { env: all, cwd }).done;
}
