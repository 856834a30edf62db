import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it, vi } from "vitest";
import { sevenZip } from "../../src/node/dump/seven-zip.js";
import { main, retitle, retitleJson, scratch, start } from "../support/command.js";
import { manyQuestions, pack, writeDump } from "../support/dump.js";

const file = scratch();
const folder = writeDump(file, "site", ...manyQuestions(300));
const tables = ["PostHistory.xml", "Posts.xml"];
const fromXml = await retitleJson(["mine", folder, "--out", file("from-xml")]);
const solid = pack(file("solid/site.7z"), folder, tables);
const leftovers = (out) => readdirSync(dirname(out)).filter((name) => name.includes(".partial-"));

it("reads a solid archive, an old BZip2 one and an archive per table like the folder", async () => {
  const perTable = tables.map((name) => pack(file(`tables/site-${name.replace(".xml", ".7z")}`), folder, [name]));
  // As macOS leaves them beside a copied file, and in a folder that was opened.
  file("tables/._site-Posts.7z", "attributes");
  file("from-archive/.DS_Store", "view");
  const nested = pack(file("nested/site.7z"), dirname(folder), ["site"]);
  for (const sources of [
    [solid],
    [pack(file("bzip2/site.7z"), folder, tables, "BZip2")],
    perTable,
    [dirname(perTable[0])],
    [nested],
  ]) {
    expect(await retitleJson(["mine", ...sources, "--out", file("from-archive")])).toEqual(fromXml);
  }
  expect((await retitle(["mine", perTable[1], "--out", file("half")])).stderr).toContain("has no PostHistory.xml");
});

it.each([
  ["cut short", (bytes) => bytes.subarray(0, bytes.length / 2)],
  ["damaged inside", (bytes) => Buffer.from(bytes).fill(0, bytes.length >> 1, (bytes.length >> 1) + 40)],
])("says that an archive is %s, and writes nothing", async (_, damage) => {
  const { code, stderr } = await retitle([
    "mine",
    file("broken.7z", damage(readFileSync(solid))),
    "--out",
    file("broken"),
  ]);
  expect(stderr).toMatch(/broken.7z is (cut short or )?damaged/);
  expect([code, existsSync(file("broken")), leftovers(file("broken"))]).toEqual([1, false, []]);
});

it("tells apart an encrypted archive, a file that is none, lack of memory and a kill", async () => {
  const locked = file("locked.7z");
  await start(sevenZip(), ["a", "-psecret", locked, join(folder, "*.xml")]).done;
  const standIn = (name, script) => {
    writeFileSync(file(name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    return { RETITLE_7Z: file(name) };
  };
  const cases = [
    [locked, {}, "is encrypted"],
    [file("encrypted.7z", "<html>Not found</html>"), {}, "is no .7z archive"],
    [solid, standIn("starved-7z", "exit 8"), "needs more memory"],
    [solid, standIn("killed-7z", "kill -KILL $$"), "was killed by SIGKILL"],
  ];
  for (const [archive, env, cause] of cases)
    expect((await retitle(["mine", archive, "--out", file("none")], { env })).stderr).toContain(cause);
});

it("finds 7-Zip where its installer for Windows puts it", async () => {
  const { stdout: installed } = await start("sh", ["-c", 'command -v "$0"', sevenZip()]).done;
  writeFileSync(
    file("programs/7-Zip/7z.exe"),
    `#!/bin/sh\nPATH="${process.env.PATH}" exec "${installed.trim()}" "$@"\n`,
    { mode: 0o755 },
  );
  const env = { PATH: "", RETITLE_7Z: "", ProgramFiles: file("programs") };
  expect(await retitleJson(["mine", solid, "--out", file("found")], { env })).toEqual(fromXml);
});

it("says how to get 7-Zip", async () => {
  expect(
    (await retitle(["mine", solid, "--out", file("none")], { env: { RETITLE_7Z: "no-such-program" } })).stderr,
  ).toContain("needs 7-Zip");
});

it("keeps the earlier dataset when the disk takes no more", async () => {
  const out = file("from-xml");
  const before = readFileSync(join(out, "manifest.json"));
  const limited = [
    "-c",
    'ulimit -f 64; exec "$@"',
    "sh",
    process.execPath,
    main,
    "mine",
    folder,
    "--out",
    out,
    "--seed",
    "9",
  ];
  const { code, stderr } = await start("sh", limited).done;
  expect(stderr).toContain("larger than the system allows");
  expect([code, readFileSync(join(out, "manifest.json")), leftovers(out)]).toEqual([1, before, []]);
});

it.each(["SIGKILL", "SIGTERM"])(
  "keeps the earlier dataset after %s, and leaves nothing behind for long",
  async (signal) => {
    const out = file("from-xml");
    const before = readFileSync(join(out, "manifest.json"));
    // A 7-Zip that lists the archive and then never delivers holds the run in its middle.
    const stalling = file("stalling-7z");
    writeFileSync(
      stalling,
      '#!/bin/sh\n[ "$1" = x ] && exec sleep 5\nprintf "Path = Posts.xml\\nSize = 1\\nPath = PostHistory.xml\\nSize = 1\\n"\n',
      { mode: 0o755 },
    );
    const { child, done } = start(process.execPath, [main, "mine", solid, "--out", out], {
      env: { RETITLE_7Z: stalling },
    });
    await vi.waitFor(() => expect(leftovers(out)).toHaveLength(1), { timeout: 60_000, interval: 10 });
    child.kill(signal);
    await done;
    expect(readFileSync(join(out, "manifest.json"))).toEqual(before);
    if (signal === "SIGKILL") await retitleJson(["mine", solid, "--out", out]);
    expect(leftovers(out)).toEqual([]);
  },
);
