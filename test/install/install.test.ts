import { cpSync, existsSync, lstatSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, it } from "vitest";
import { scratch, start, startServer } from "../support/command.js";
import { manyQuestions, writeDump } from "../support/dump.js";

const file = scratch();
const env = { ONNXRUNTIME_NODE_INSTALL: "skip", npm_config_audit: "false", npm_config_prefer_offline: "true" };

async function run(cwd, program, ...args) {
  const { code, stdout, stderr } = await start(program, args, { cwd, env }).done;
  if (code !== 0) throw new Error(`${program} ${args.join(" ")} failed:\n${stdout}${stderr}`);
  return stdout;
}

// A repository of the working tree, so that changes are tested before they are committed.
const clone = dirname(file("clone/.keep"));
beforeAll(async () => {
  const names = (await run(".", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")).split("\0");
  for (const name of names.filter((path) => existsSync(path))) cpSync(name, join(clone, name));
  const git = (...args) =>
    run(clone, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "core.compression=0", ...args);
  await git("init", "-q");
  await git("add", ".");
  await git("commit", "-qm", "Test");
});

const sources = {
  async tarball() {
    await run(clone, "npm", "ci", "--ignore-scripts");
    return join(clone, (await run(clone, "npm", "pack", "--silent")).trim().split("\n").at(-1));
  },
  "git URL": () => `git+${pathToFileURL(clone)}`,
};

const program = `
  import { type Answer, suggest } from "retitle";
  const answer: Answer = await suggest({ title: "what is difference between a list and a tuple", tags: ["python"] }, { settings: { rulesOff: [] } });
  // @ts-expect-error The types know that a verdict is text.
  const wrong: number = answer.verdict;
  console.log(JSON.stringify(answer));`;

const installs = [
  ["tarball", ["--omit=optional"]],
  ["git URL", []],
];

it.each(installs)("works when installed from a %s, with the flags %j", { timeout: 600_000 }, async (name, flags) => {
  const folder = name.replace(" ", "-");
  const project = dirname(file(`${folder}/package.json`, '{ "type": "module" }'));
  await run(project, "npm", "install", ...flags, await sources[name]());
  expect(existsSync(join(project, "node_modules/onnxruntime-node"))).toBe(flags.length === 0);
  const retitle = (...args) => run(project, "npx", "--no", "retitle", ...args);

  const answer = JSON.parse(
    await retitle("suggest", "what is difference between a list and a tuple", "--tags", "python", "--json"),
  );
  expect(answer.suggestions.map(({ source }) => source)).toContain("model");

  file(`${folder}/use.ts`, program);
  await run(
    project,
    resolve("node_modules/.bin/tsc"),
    "use.ts",
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
  );
  expect(JSON.parse(await run(project, process.execPath, "use.js"))).toEqual(answer);

  const server = await startServer([], { cwd: project }, join(project, "node_modules/.bin/retitle"));
  const post = { method: "POST", body: JSON.stringify({ title: answer.title, tags: ["python"] }) };
  expect(await (await fetch(`${server.url}/v1/suggest`, post)).json()).toEqual(answer);
  expect(await (await fetch(server.url)).text()).toContain("Suggest titles");
  await server.stop();

  writeDump(file, `${folder}/dump`, ...manyQuestions(1));
  expect(await retitle("mine", "dump", "--all", "--out", "pairs")).toContain("Wrote 2 pairs");
  expect(await retitle("audit", "dump", "--out", "worklist.html")).toContain("of 1 titles");
});

it("takes at most 120 MB without the native runtime", () => {
  const modules = file("tarball/node_modules");
  const sizes = readdirSync(modules, { recursive: true }).map((name) => lstatSync(join(modules, name)).blocks * 512);
  const megabytes = sizes.reduce((sum, size) => sum + size) / 1e6;
  expect(megabytes).toBeGreaterThan(20);
  expect(megabytes).toBeLessThanOrEqual(120);
  expect(existsSync(join(modules, "retitle/dist/runtime/LICENSE.txt"))).toBe(true);
});
