import { chmodSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { writeTogether } from "../../src/node/files/atomic.js";
import { main, retitle, scratch, start, toJsonLines } from "../support/command.js";
import { manyQuestions, writeDump } from "../support/dump.js";

const file = scratch();
const cwd = dirname(file("x"));
const run = (line) => retitle(line.split(" "), { cwd });
const pairs = ["list", "file"].map((noun) => ({ title: `sort a ${noun} quickly`, edited: `Sort a ${noun} quickly` }));
file("pairs.jsonl", toJsonLines(pairs));
file("inputs/rules.jsonl", toJsonLines(pairs));
file("notes/rules.jsonl", "My own notes");
file("notes/page.json", "My own notes");
writeDump(file, "site", ...manyQuestions(5));

const commands = {
  audit: "audit pairs.jsonl --rules-only --out",
  study: "study pairs.jsonl --out",
  survey: "survey make pairs.jsonl --rules-only --out",
  evaluate: "evaluate pairs.jsonl --rules-only --save-predictions",
  mine: "mine site --out",
};
const first = { audit: "list.html", study: "report.html", survey: "survey.html", evaluate: "saved", mine: "set" };
const contents = () =>
  readdirSync(cwd, { recursive: true, withFileTypes: true })
    .map((entry) => `${entry.parentPath}/${entry.name}`)
    .map((path) => [path, lstatSync(path).isFile() && readFileSync(path, "utf8")]);

beforeAll(async () => {
  for (const name in commands) expect((await run(`${commands[name]} ${first[name]}`)).code).toBe(0);
});

it.each([
  ["evaluate inputs/rules.jsonl --rules-only --save-predictions inputs", "would replace an input"],
  ["evaluate pairs.jsonl --rules-only --predictions old=saved/rules.jsonl --save-predictions saved", "an input"],
  [`${commands.evaluate} notes`, "a file that this command did not write"],
  [`${commands.study} notes/page.html`, "a file that this command did not write"],
  [`${commands.study} survey.html`, "a survey's page"],
  [`${commands.study} list.html`, "a worklist"],
  [`${commands.study} survey.key.html`, "another file of retitle's"],
  [`${commands.audit} report.html`, "a study"],
  [`${commands.audit} set/posts.jsonl`, "a part of a dataset"],
  [`${commands.audit} inputs/rules.jsonl`, "a file of pairs"],
  [`${commands.audit} saved/rules.jsonl`, "a file of predictions"],
  [`${commands.survey} survey.html`, "a survey's page"],
  [`${commands.survey} notes`, "it is a folder"],
  [`${commands.mine} .`, "it is the working folder"],
  ["train pairs.jsonl --out .", "it is the working folder"],
  ...Object.values(commands).map((command) => [`${command} pairs.jsonl/x.html`, "a part of the path is not a folder"]),
])("refuses %s, and touches nothing", async (line, cause) => {
  const before = contents();
  const { code, stdout, stderr } = await run(line);
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(new RegExp(`^retitle: cannot write [^\\n]*${cause}[^\\n]*\\n$`));
  expect(contents()).toEqual(before);
});

it.each([
  ["audit", "list.html"],
  ["study", "report.html"],
  ["evaluate", "saved/rules.jsonl"],
  ["mine", "set/train.jsonl"],
])("has %s replace its own output through a symbolic link, and keep it private", async (name, written) => {
  const link = `link-${first[name]}`;
  symlinkSync(first[name], file(link));
  chmodSync(file(written), 0o600);
  const { ino } = statSync(file(written));
  expect((await run(`${commands[name]} ${link}`)).code).toBe(0);
  expect(lstatSync(file(link)).isSymbolicLink()).toBe(true);
  expect(statSync(file(written)).ino).not.toBe(ino);
  expect(statSync(file(written)).mode & 0o777).toBe(0o600);
});

it("saves predictions though nobody reads the scores", async () => {
  const { child, done } = start(process.execPath, [main, ...`${commands.evaluate} unread`.split(" ")], { cwd });
  child.stdout.destroy();
  await done;
  expect(existsSync(`${cwd}/unread/rules.jsonl`)).toBe(true);
});

it("leaves neither of two files when the second cannot be written", async () => {
  mkdirSync(file("both"));
  const failing = (function* () {
    yield "Half";
    throw Object.assign(new Error(), { code: "ENOSPC" });
  })();
  const writing = writeTogether([
    [file("both/key"), "Whole"],
    [file("both/page"), failing],
  ]);
  await expect(writing).rejects.toThrow("page: the disk is full");
  expect(readdirSync(file("both"))).toEqual([]);
});
