import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, it } from "vitest";
import { readPairs, readQuestions } from "../../src/node/posts/questions.js";
import { collect, scratch } from "../support/command.js";
import { seeded } from "../support/titles.js";

const file = scratch();
const read = (name, content, tags) => collect(readQuestions(file(name, content), tags));

it.each([
  ["clean.csv", 'title,body,tags\n"Sort, then é","One\nTwo",c# .net\n'],
  ["windows.csv", '\ufeffTitle;Body;Tags\r\nSort, then é;"One\nTwo";<c#><.net>\r\n;;\r\n'],
  ["report.csv", 'My export,,\n\nTAGS,Score, Title ,Body\n\n|c#|.net|,3,"Sort, then é","One\nTwo"'],
  ["tabs.tsv", '"title"\t"body"\t"tags"\nSort, then é\t"One\nTwo"\tC#,.NET\n'],
  ["clean.jsonl", '{"title":"Sort, then é","body":"One\\nTwo","tags":["c#",".net"]}\n'],
  [
    "windows.JSONL",
    '\ufeff\r\n{"Title":"Sort, then é","Body":"One\\nTwo","Tags":"<c#><.net>","bodyFormat":null}\r\n\r\n',
  ],
  ["packed.jsonl.gz", gzipSync('{"title":"Sort, then é","body":"One\\nTwo","tags":["c#",".net"]}')],
])("reads %s like the others", async (name, content) => {
  expect((await read(name, content)).map(({ value }) => value)).toEqual([
    { title: "Sort, then é", body: "One\nTwo", tags: ["c#", ".net"] },
  ]);
});

it("takes the language of the authors' CSV from --tags, or else from its folder", async () => {
  const content = "originalTitle,body,reformulatedTitle\nold title, prose <code> x,New title\n";
  const pair = { title: "old title", body: " prose <code> x", bodyFormat: "flattened", edited: "New title" };
  expect(await readPairs(file("c#/test.csv", content))).toEqual([{ ...pair, tags: ["c#"] }]);
  expect(await readPairs(file("c#/test.csv"), ["java"])).toEqual([{ ...pair, tags: ["java"] }]);
  expect(await readPairs(file("downloads/test.csv", content))).toEqual([pair]);
});

it("gives the line on which a bad row starts, and keeps the rows before a broken quotation", async () => {
  const rows = await read(
    "bad.csv",
    'title,body\r\nfirst,"a\r\nb"\r\nsecond,with,comma\r\nthird,\r\n"open,\r\nlast,\r\n',
  );
  expect(rows.map(({ line, value, error }) => [line, value?.title ?? error])).toEqual([
    [2, "first"],
    [4, expect.stringContaining("3 cells under a header of 2")],
    [5, "third"],
    [6, expect.stringContaining("quotation mark is never closed")],
  ]);
});

it("steps over a line that is too long to hold", async () => {
  const rows = await read("long.jsonl", `{"title":"${"x".repeat(9e6)}"}\n{"title":"next"}\n`);
  expect(rows).toMatchObject([
    { line: 1, error: expect.stringContaining("over the limit") },
    { value: { title: "next" } },
  ]);
});

it.each([
  ["latin.csv", Buffer.from("title\ncafé au lait\n", "latin1"), "not UTF-8"],
  ["wide.csv", Buffer.from("\ufefftitle\ncafé\n", "utf16le"), "not UTF-8"],
  ["array.json", '[\n{"title":"a"}\n]', "is a JSON array"],
  ["headless.csv", "just a question\n", 'no header with a "title"'],
  ["twice.csv", "title,Title\na,b\n", 'two columns for "title"'],
  ["cut.jsonl.gz", gzipSync('{"title":"a"}\n').subarray(0, 15), "cut short"],
])("names what is wrong with %s", async (name, content, message) => {
  await expect(read(name, content)).rejects.toThrow(message);
});

it("refuses a pair file with a bad row", async () => {
  await expect(readPairs(file("pairs.jsonl", '{"title":"a","edited":"b"}\n{"title":"c"}\n'))).rejects.toThrow(
    'line 2: "edited" is missing',
  );
});

it("reads back whatever a CSV writer wrote", async () => {
  const cell = fc
    .string({ unit: fc.constantFrom("a", "é", " ", ",", ";", '"', "\n", "\r\n", "\t"), maxLength: 8 })
    .map((text) => `x${text}`);
  const quote = (text) => `"${text.replaceAll('"', '""')}"`;
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.record({ title: cell, body: cell }, { noNullPrototype: true })),
      fc.constantFrom(",", ";", "\t"),
      async (rows, mark) => {
        const lines = [`title${mark}body`, ...rows.map(({ title, body }) => quote(title) + mark + quote(body))];
        expect((await read("any.csv", lines.join("\r\n"))).map(({ value }) => value)).toEqual(rows);
      },
    ),
    { ...seeded, numRuns: 200 },
  );
});
