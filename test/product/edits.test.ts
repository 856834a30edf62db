import { expect, it } from "vitest";
import { editsBetween, mainKind } from "../../src/core/edits/classify.js";
import { reasonsFor, summaryOf } from "../../src/core/edits/explain.js";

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

it("lists each change with its words, and explains a move once", () => {
  const edits = editsBetween("python how to merge dicts", "How to merge dicts in Python?");
  expect(edits).toContainEqual({ kind: "add-technology", from: "", to: "in Python" });
  expect(reasonsFor(edits)).toEqual([
    "Fixed capitalisation",
    "Moved the technology's name into the sentence",
    "Fixed punctuation",
  ]);
});

it("keeps the summary within the site's field", () => {
  const summary = summaryOf(Array.from({ length: 40 }, (_, index) => `Added "word number ${index}"`));
  expect(summary.length).toBeLessThanOrEqual(300);
  expect(summary).toMatch(/^Title: added "word number 0"; .*"$/);
});
