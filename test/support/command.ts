import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterAll } from "vitest";

export const python = process.env.RETITLE_PYTHON ?? "python3";
export const main = resolve("dist/cli/main.js");

export function start(program, args, { input = "", env = {}, keepOpen = false, cwd } = {}) {
  const child = spawn(program, args, { cwd, env: { ...process.env, FORCE_COLOR: "0", ...env } });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  child.stdin.on("error", () => {});
  if (!keepOpen) child.stdin.end(input);
  const done = new Promise((settle, fail) =>
    child.on("error", fail).on("close", (code) => settle({ code, ...output })),
  );
  return { child, output, done };
}

/** Runs the built command, as a user does. */
export const retitle = (args, options) => start(process.execPath, [main, ...args], options).done;

export const jsonLines = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
export const toJsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

export async function retitleJson(args, options) {
  const { code, stdout, stderr } = await retitle([...args, "--json"], options);
  if (code !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

export async function runPython(args, input) {
  const env = { PYTHONPATH: resolve("trainer") };
  const { code, stdout, stderr } = await start(python, args, { input: JSON.stringify(input), env }).done;
  if (code !== 0) throw new Error(stderr);
  return JSON.parse(stdout || "null");
}

/** Gives paths in a folder that lasts for the test file, and writes the content if there is any. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "retitle-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return (name, content) => {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (content !== undefined) writeFileSync(path, content);
    return path;
  };
}

export async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

/** Starts `retitle serve` on a free port. */
export async function startServer(args = [], options = {}, command = main) {
  const server = start(process.execPath, [command, "serve", "--port", "0", "--json", ...args], options);
  const line = await Promise.race([
    once(server.child.stdout, "data"),
    server.done.then(({ stderr }) => [JSON.stringify({ failure: stderr })]),
  ]);
  const { url, failure } = JSON.parse(line[0]);
  if (!url) throw new Error(failure);
  return { ...server, url, stop: () => server.child.kill() && server.done };
}
