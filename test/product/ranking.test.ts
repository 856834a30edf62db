import { expect, it } from "vitest";
import { assess } from "../../src/core/assess.js";
import { defaultStyle } from "../../src/core/house-style.js";
import { Vetting } from "../../src/core/ranking/candidates.js";
import { rank } from "../../src/core/ranking/rank.js";

/** The list for a question, had the model given these titles these shares of its belief in an edit. */
async function listed(question, shares, options = {}) {
  const [assessment] = await assess([question], undefined, defaultStyle, 5);
  const scores = new Map(Object.entries(shares).map(([title, share]) => [title, Math.log(share / 2)]));
  assessment.candidates = new Vetting(assessment).safeCandidates(scores);
  assessment.copyLogProbability = Math.log(0.5);
  return rank(assessment, { weights: { logProbability: 1 }, ...options }).map(({ title }) => title);
}

it.each([
  ["Sorting large files slowly", "Sorting large files", 0.3, 0.5],
  ["Sorting large files", "Sorting large binary files", 0.6, 0.8],
  ["Sorting large files", "Sorting a large file", 0.1, 0.2],
  ["Sort large files", "How to sort large files", 0.1, 0.2],
  ["Sorting fails. What is wrong?", "Sorting fails. What is wrong", 0.3, 0.5],
  ["How to sort large files?", "Sort large files?", 0.3, 0.5],
  ["Why does my cron job stall?", "Why do my cron job stall?", 0.1, 0.2],
  ["Sorting fails in a subquery", "Sorting fails in a query", 0.6, 0.8],
])("puts '%s' to '%s' first only when the model is sure enough", async (title, edited, unsure, sure) => {
  expect(await listed({ title }, { [edited]: unsure })).toEqual([]);
  expect(await listed({ title }, { [edited]: sure })).toEqual([edited]);
});

it("lets a guess follow a plain fix, even a less likely one", async () => {
  const shares = { "Sorting large binary files in folder": 0.3, "Sorting large files in a folder": 0.06 };
  expect(await listed({ title: "Sorting large files in folder" }, shares)).toEqual(Object.keys(shares).reverse());
});

it("offers no long shot for a title that looks fine, unless variants are kept", async () => {
  const [question, edited] = [{ title: "Sorting large files in folder" }, "Sorting large files in a folder"];
  expect(await listed(question, { [edited]: 0.05 }, { looksFine: true })).toEqual([]);
  expect(await listed(question, { [edited]: 0.15 }, { looksFine: true })).toEqual([edited]);
  expect(await listed(question, { [edited]: 0.05 }, { looksFine: true, keepVariants: true })).toEqual([edited]);
});

it("offers no very long shot for a title that needs an edit either, but never loses the rules' fix", async () => {
  const edited = "Sorting large files in a folder";
  expect(await listed({ title: "Sorting large files in folder" }, { [edited]: 0.03 })).toEqual([]);
  const shares = { "Sorting large files in Python": 0.01, "Sorting large files in Python?": 0.02 };
  expect(await listed({ title: "Sorting large files in python" }, shares, { looksFine: true })).toHaveLength(1);
});

it("takes a capital from the body only when the body is of one mind", async () => {
  const [title, edited] = ["Starting the scheduler twice", "Starting the Scheduler twice"];
  expect(await listed({ title, body: "I start the Scheduler." }, { [edited]: 0.1 })).toEqual([edited]);
  expect(await listed({ title, body: "The Scheduler is a scheduler." }, { [edited]: 0.1 })).toEqual([]);
});

it.each([
  [
    { title: "Window Closes Before Saving Files" },
    "Window closes Before Saving Files",
    "Window closes before saving files",
  ],
  [{ title: "Execute scripts at login" }, "How to Execute scripts at login", "How to execute scripts at login"],
  [
    { title: "Installing Visual Studio Behind Corporate Proxy" },
    "Installing Visual Studio Behind corporate proxy",
    "Installing Visual Studio behind corporate proxy",
  ],
  [
    { title: "Finding Missing Files In Project Navigator", body: "I open the Project Navigator." },
    "Finding missing Files In Project Navigator",
    "Finding missing files in Project Navigator",
  ],
  [
    { title: 'Clicking Button Shows "No Such File" Message' },
    'Clicking button Shows "No Such File" Message',
    'Clicking button shows "No Such File" message',
  ],
  [
    { title: "Make a Table in Material Design", body: "" },
    "Make a table in Material Design",
    "Make a table in Material Design",
  ],
])("finishes the model's sentence case, and spares names: %j", async (question, written, shown) => {
  expect(await listed({ body: "It happens every time.", ...question }, { [written]: 0.9 })).toEqual([shown]);
});
