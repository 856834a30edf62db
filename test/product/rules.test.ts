import fc from "fast-check";
import { expect, it } from "vitest";
import { applyRules } from "../../src/core/rules/apply-rules.js";
import { codePieces, messyTitle, seeded } from "../support/titles.js";

it.each([
  ["cant open socket on port 80", "Can't open socket on port 80"],
  ["Parse json with jquery and nodejs", "Parse JSON with jQuery and Node.js"],
  ["Connect asp.net mvc to sql server", "Connect ASP.NET MVC to SQL Server"],
  ["Read a file in go", "Read a file in Go", ["go"]],
  ["How do i seperate two lists", "How do I separate two lists?"],
  ["Why does git ignore it?!?", "Why does git ignore it?"],
  ["Is it safe to share a socket ?", "Is it safe to share a socket?"],
  ["Lists ,  sets and maps.", "Lists, sets and maps"],
  ["[SOLVED] Window closes at once", "Window closes at once"],
  ["Window closes at once, please help!!!", "Window closes at once"],
  ["Noob question: window closes at once plz", "Window closes at once"],
  ["HELP!!! urgent plz", ""],
  ["python how to merge dicts", "How to merge dicts in Python?"],
  ["[android] Button ignores the first tap", "Button ignores the first tap on Android"],
  ["Java: what is a record in Java?", "What is a record in Java?"],
])("fixes %s", (title, fixed, tags = []) => {
  const result = applyRules(title, tags);
  expect(result.title).toBe(fixed);
  expect(result.applied.length).toBeGreaterThan(0);
});

it.each([
  ["How do I restart a stopped container?", ["container"]],
  ["Sharing types between Rust, Go and Python", ["go", "python"]],
  ["Load a .env file in .NET 8"],
  ["Escape $HOME and ~\\tmp in List<T>"],
  ["Why does </s> follow <unk> inside <body>?"],
  ["parseInt fails after upgrade from 4.1.1 to 4.1.3"],
  ["printf prints nothing before a crash"],
  ["git rebase drops my commits", ["git"]],
  ["pandas merge on two columns", ["pandas"]],
  ["How to go to the next line?", ["go"]],
  ["Sliding windows over the rest of a list"],
  ["ImportError: No module named numpy"],
  ["Why does python -m venv fail?"],
  ["What does ?? mean in Swift?"],
  ["Difference between || and ??"],
  ["Difference between save and save!"],
  ["How to make argparse print help?"],
  ["Make a script print help"],
  ['Error "cant seperate  jquery ."'],
  ["Set the type to application/json"],
  ["Loop variable i is shared by closures"],
  ["Do while loop never ends"],
  ["Comments vs code in a review"],
  ["Convert a Guid to a Uri"],
  ["My textView stays empty"],
  ["JSON: parse a date from a string"],
])("leaves %s alone", (title, tags = []) => {
  expect(applyRules(title, tags)).toEqual({ title, applied: [] });
});

it("changes nothing on a second run", () => {
  fc.assert(
    fc.property(fc.oneof(messyTitle, fc.string({ unit: "grapheme" })), (title) => {
      const once = applyRules(title, ["go", "python"]).title;
      expect(applyRules(once, ["go", "python"])).toEqual({ title: once, applied: [] });
    }),
    { ...seeded, numRuns: 10_000 },
  );
});

it("touches no code", () => {
  fc.assert(
    fc.property(messyTitle, (title) => {
      const fixed = applyRules(title).title;
      for (const piece of codePieces) expect(fixed.split(piece).length).toBe(title.split(piece).length);
    }),
    { ...seeded, numRuns: 10_000 },
  );
});
