import { dirname, resolve } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { houseStyle } from "../../src/core/house-style.js";
import { suggest } from "../../src/node/index.js";
import { retitle, retitleJson, scratch, start, startServer } from "../support/command.js";
import { ruled } from "../support/core.js";
import { messyTitle, seeded } from "../support/titles.js";

const file = scratch();
const titlesFor = async (title, settings, options) =>
  (await suggest({ title, tags: ["python"] }, { settings, threads: 1, ...options })).suggestions.map(
    (suggestion) => suggestion.title,
  );

it.each([
  [{ spellings: ["IPA", "Pale Ale"] }, "why is an ipa a pale ale", "Why is an IPA a Pale Ale?"],
  [{ spellings: { kolsch: "Kölsch" } }, "Brewing a Kolsch at home", "Brewing a Kölsch at home"],
  [{ spellings: ["Javascript"] }, "Sorting arrays in javascript", "Sorting arrays in Javascript"],
  [{ spellings: ["C"] }, "calling c# from c and `c`", "Calling C# from C and `c`"],
  [{ protectedWords: ["JQUERY", "cant"] }, "why cant jquery load javascript", "Why cant jquery load JavaScript"],
  [{ rulesOff: ["end-punctuation"] }, "how to sort a list", "How to sort a list"],
  [{ titleLength: { min: 5 } }, "sort a list", "Sort a list"],
  [{ titleLength: { max: 20 } }, "how to sort a list of tuples", undefined],
])("follows %j", async (settings, title, fixed) => {
  expect((await titlesFor(title, settings, { rulesOnly: true }))[0]).toBe(fixed);
});

it("holds the model's suggestions to the settings too", async () => {
  const title = "python how to merge dicts for acme cloud";
  const titles = await titlesFor(
    title,
    {
      spellings: ["ACME Cloud"],
      protectedWords: ["python"],
      titleLength: { max: 48 },
    },
    { keepVariants: true },
  );
  expect(titles.length).toBeGreaterThan(0);
  for (const suggestion of titles) expect(suggestion).toMatch(/^(?=.*\bpython\b)(?!.*acme cloud).{15,48}$/);
  const settings = { spellings: ["Mutex"] };
  const answer = await suggest(
    { title: "What is the difference between a mutex and a semaphore?" },
    { settings, threads: 1 },
  );
  expect([answer.verdict, answer.suggestions[0].title]).toEqual([
    "edit",
    "What is the difference between a Mutex and a semaphore?",
  ]);
});

it("settles in one run of the rules, and keeps every protected word", () => {
  const style = houseStyle({
    spellings: { list: "LIST", go: "golang", "sql server": "mssql" },
    protectedWords: ["plz", "how to", ".net"],
  });
  const kept = (title) => style.protectedWords.find(title).map(({ text }) => text);
  fc.assert(
    fc.property(messyTitle, (title) => {
      const once = ruled(title, { tags: ["python"] }, style);
      expect(ruled(once, { tags: ["python"] }, style)).toBe(once);
      expect(kept(once)).toEqual(expect.arrayContaining(kept(title)));
    }),
    seeded,
  );
});

it("is found in the working folder, or named, by the command and the server alike", async () => {
  const path = file("site/retitle.json", '\ufeff{ "formatVersion": 1, "spellings": ["IPA"] }\r\n');
  const title = "Storing an ipa for a year";
  const answer = await retitleJson(["suggest", title, "--rules-only"], { cwd: dirname(path) });
  expect(answer.suggestions[0].title).toBe("Storing an IPA for a year");
  expect(await suggest({ title }, { settings: path, rulesOnly: true })).toEqual(answer);
  const server = await startServer(["--rules-only", "--settings", path]);
  expect(
    await (await fetch(`${server.url}/v1/suggest`, { method: "POST", body: JSON.stringify({ title }) })).json(),
  ).toEqual(answer);
  await server.stop();
});

it("is named by the library and by evaluate when they find it unasked", async () => {
  const path = file("unasked/retitle.json", '{ "spellings": ["IPA"] }');
  const [cwd, notice] = [dirname(path), `retitle: using the settings in ${path}\n`];
  const script = `import { createSuggester, suggest } from ${JSON.stringify(resolve("dist/node/index.js"))};
    await suggest({ title: "an ipa" }, { rulesOnly: true });
    console.log((await createSuggester({ rulesOnly: true })).settingsFile);`;
  const library = await start(process.execPath, ["--input-type=module", "-e", script], { cwd }).done;
  expect(library).toMatchObject({ stdout: "retitle.json\n", stderr: notice });
  const scored = await retitle(["evaluate", resolve("examples/pairs.jsonl"), "--rules-only", "--json"], { cwd });
  expect(scored.stderr).toBe(notice);
  expect(JSON.parse(scored.stdout).signature).toMatch(/\|settings:retitle\.json,\w{12}$/);
});

it.each([
  ['{ "protectedwords": [] }', '"protectedwords" is not a setting'],
  ['{ "rulesOff": ["typo"] }', '"rulesOff.0" must be one of'],
  ['{ "titleLength": { "min": 200 } }', "has a min above its max"],
  ['{ "spellings": "IPA" }', '"spellings" must be a list'],
  ['{ "formatVersion": 2 }', "upgrade retitle"],
  ["[]", "must be an object"],
  ["{ oops", "not valid JSON"],
])("names the fault in %s", async (text, message) => {
  const { code, stderr } = await retitle(["suggest", "a title", "--rules-only", "--settings", file("bad.json", text)]);
  expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
});
