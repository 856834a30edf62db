import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, it, vi } from "vitest";
import { retitle, retitleJson, scratch, toJsonLines } from "../support/command.js";

const file = scratch();
const pairs = file(
  "pairs.jsonl",
  toJsonLines([
    { title: "How to read an file?", edited: "How to read a file?" },
    { title: "🙂 How to recieve a message?", edited: "🙂 How to receive a message?" },
  ]),
);

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return String(port);
}

it("scores the real LanguageTool, started as the docs say", async () => {
  const port = await freePort();
  const command = ["evaluate", pairs, "--system", "languagetool", "--languagetool-port", port];
  expect((await retitle(command)).stderr).toContain("no LanguageTool answers");
  const server = spawn("mvn", ["-q", "-f", "baselines/languagetool", `-Dport=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  try {
    await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/v2/languages`), { timeout: 240_000, interval: 500 });
    expect((await retitleJson(command)).systems[0]).toMatchObject({
      em1: 100,
      settings: expect.stringContaining("LanguageTool 6"),
    });
  } finally {
    process.kill(-server.pid);
  }
});

it("scores the real Harper", async () => {
  expect((await retitleJson(["evaluate", pairs, "--system", "harper"])).systems[0].em5).toBe(100);
});

it("gives Harper the tag names as a dictionary", async () => {
  const named = file(
    "named.jsonl",
    toJsonLines([{ title: "How to install the nokogiri gem?", edited: "Another title" }]),
  );
  const unchanged = async (...flags) =>
    (await retitleJson(["evaluate", named, "--system", "harper", ...flags])).systems[0].unchangedFirst;
  expect(await unchanged()).toBe(0);
  expect(await unchanged("--dictionary", file("Tags.csv", 'Id,TagName\n"1","nokogiri"\n'))).toBe(100);
});
