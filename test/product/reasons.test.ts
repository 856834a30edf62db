import fc from "fast-check";
import { expect, it } from "vitest";
import { editsOf, mainKind } from "../../src/core/explain/edits.js";
import { reasonsFor, summaryOf } from "../../src/core/explain/reasons.js";
import { aligned } from "../support/core.js";
import { messyTitle, seeded } from "../support/titles.js";

it.each([
  ["add-technology", "How to read a file?", "How to read a file in Spring Boot?"],
  ["add-detail", "How to read a file?", "How to read a large compressed file?"],
  ["fix-spelling", "how to raed file", "How to read a file?"],
  ["refine", "How to grab the last item?", "How to select the last item?"],
  ["rewrite", "My panel is broken", "Cannot resize a split view inside a dialog"],
  ["remove-words", "What are the current options for logging?", "What are the options for logging?"],
  ["remove-error-detail", "KeyError in /home/app/main.py on merge", "KeyError on merge"],
  ["remove-symbols", "Loops: for... or while", "Loops: for or while"],
  ["other", "Nothing changes here", "Nothing changes here"],
])("names an edit %s", (kind, before, after) => {
  expect(mainKind(before, after)).toBe(kind);
});

it.each([
  [
    "python how to merge dicts",
    "How to merge dicts in Python?",
    ['Moved "Python" into the sentence', "Added a question mark"],
  ],
  ["How do I sort it?", "How can I sort it?", ['Changed "How do I" to "How can I"']],
  ["Sort a list", "How to sort a list", ['Made it a question with "How to"']],
  ["csv header is emtpy", "CSV header is empty", ['Wrote "csv" as "CSV"', 'Corrected "emtpy" to "empty"']],
  ["What is difference?", "What is the difference?", ['Added "the" before "difference"']],
  ["Why my query is slow", "Why is my query slow", ['Moved "is" before "my"']],
  ["Window Closes At Once", "Window closes at once", ["Used sentence case"]],
  ["window closes , plz help", "Window closes", ["Capitalised the first word", 'Removed "plz help"']],
  ["Is it safe ?", "Is it safe?", ['Removed the space before "?"']],
  ["Timer not work.", "Timer not working", ['Changed "work" to "working"', "Removed the full stop"]],
])("names each change from %s to %s", (before, after, reasons) => {
  expect(reasonsFor(aligned(before, after))).toEqual(reasons);
});

it("lists each change with its words", () => {
  expect(editsOf(aligned("read a file", "Read a file in Python"))).toEqual([
    { kind: "fix-spelling", from: "read", to: "Read" },
    { kind: "add-technology", from: "", to: "in Python" },
  ]);
});

it("aligns any two titles without losing or reordering a character", () => {
  fc.assert(
    fc.property(messyTitle, messyTitle, (before, after) => {
      const { steps } = aligned(before, after);
      const side = (name) => steps.flatMap((step) => step[name].map(({ gap, text }) => gap + text)).join("");
      expect([side("from"), side("to")]).toEqual([before.trim(), after.trim()]);
    }),
    seeded,
  );
});

it("keeps the summary within the site's field", () => {
  const summary = summaryOf(Array.from({ length: 40 }, (_, index) => `Added "word number ${index}"`));
  expect(summary.length).toBeLessThanOrEqual(300);
  expect(summary).toMatch(/^Title: added "word number 0"; .*"$/);
});
