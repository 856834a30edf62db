import { cpSync, symlinkSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { build } from "esbuild";
import { expect, it } from "vitest";
import { suggest } from "../../dist/node/index.js";
import { retitle, scratch, start } from "../support/command.js";

const file = scratch();
const title = "what is difference between list and tuple";
const node = (args, options) => start(process.execPath, args, options).done;

it("answers in WebAssembly where the native runtime does not load, and says why if that one is insisted on", async () => {
  const home = dirname(file("home/.keep"));
  cpSync("package.json", file("home/package.json"));
  for (const name of ["dist", "model"]) symlinkSync(resolve(name), file(`home/${name}`));
  file("home/node_modules/onnxruntime-node/index.js", 'throw new Error("no ld-linux-x86-64.so.2\\nRequire stack:");');

  // With this flag Node would refuse to start the runtime's threads.
  const script = `import { suggest } from "retitle"; console.log(JSON.stringify(await suggest({ title: "${title}" })));`;
  const { stdout, stderr } = await node(["--input-type=module", "-e", script], { env: { RETITLE_HOME: home } });
  const [answer, native] = [JSON.parse(stdout), await suggest({ title })];
  expect([stderr, answer.suggestions[0].source]).toEqual(["", "model"]);
  expect(answer.suggestions[0].title).toBe(native.suggestions[0].title);
  expect(answer.editProbability).toBeCloseTo(native.editProbability, 1);

  for (const [runtime, message] of [
    ["native", /onnxruntime-node does not load: no ld-linux-x86-64.so.2\n$/],
    ["gpu", /RETITLE_RUNTIME must be auto, native or wasm, not "gpu"/],
  ]) {
    const refused = await retitle(["suggest", title], { env: { RETITLE_HOME: home, RETITLE_RUNTIME: runtime } });
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
  }
});

it.each(["cjs", "esm"])("finds its files from a server's %s bundle, or says what to do", async (format) => {
  const contents = `
    import { suggest } from "./dist/node/index.js";
    suggest({ title: "${title}" }, { rulesOnly: process.argv[2] === "rules" })
      .then(({ judgedBy }) => console.log(judgedBy), ({ message }) => console.log(message));`;
  const outfile = file(`${format}/app/server.${format === "esm" ? "mjs" : "cjs"}`);
  const bundling = { bundle: true, platform: "node", format, outfile, logLevel: "error" };
  await build({ ...bundling, stdin: { contents, resolveDir: "." } });
  const output = async (env, ...args) => (await node([outfile, ...args], { cwd: dirname(outfile), env })).stdout;

  expect(await output({}, "rules")).toBe("rules\n");
  expect(await output({})).toMatch(/^cannot find the default model: retitle is bundled.*set RETITLE_HOME to a copy/);
  const older = dirname(file("older/package.json", '{ "name": "retitle", "version": "0.1.0" }'));
  expect(await output({ RETITLE_HOME: older })).toContain(`RETITLE_HOME is ${older}, which holds no retitle`);

  symlinkSync(resolve("."), file(`${format}/node_modules/retitle`));
  expect(await output({})).toBe("model\n");
});
