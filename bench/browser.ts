// Usage: npm run bench:browser -- [QUESTIONS_FILE...]
// Asks the built extension, in Chromium, and the library the same 200 questions, and compares answers and times.
import { resolve } from "node:path";
import { chromium } from "playwright-core";
import { fixed } from "../src/cli/table.js";
import type { Answer } from "../src/core/answer.js";
import type { Question } from "../src/core/question.js";
import { defaultTitleLength } from "../src/core/settings.js";
import { openSuggester } from "../src/node/suggester.js";
import { quantile } from "../src/research/evaluate/statistics/summary.js";
import { sampleQuestions, timed } from "./sample.js";

const questions = await sampleQuestions(200);
const folder = resolve("build/retitle-chrome");
const context = await chromium.launchPersistentContext("", {
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: [`--disable-extensions-except=${folder}`, `--load-extension=${folder}`],
});
const worker = context.serviceWorkers()[0] ?? (await context.waitForEvent("serviceworker"));
// The options page stands in for a site, and sends the messages that the content script sends.
const page = await context.newPage();
await page.goto(worker.url().replace("background.js", "options.html"));
await page.evaluate("chrome.storage.local.set({ modelSites: { [location.hostname]: true } })");

function inBrowser(question: Question, withModel: boolean): Promise<{ answer: Answer }> {
  const request = { kind: "suggest", question, titleLength: defaultTitleLength, withModel };
  return page.evaluate(`chrome.runtime.sendMessage(${JSON.stringify(request)})`);
}

const suggester = await openSuggester({ settings: {} });
const [, coldMs] = await timed(() => inBrowser({ title: "python how to merge dicts" }, true));
const times = { node: [] as number[], rules: [] as number[], model: [] as number[] };
let same = 0;
for (const question of questions) {
  const [native, nodeMs] = await timed(() => suggester.suggest(question));
  const [, rulesMs] = await timed(() => inBrowser(question, false));
  const [{ answer }, modelMs] = await timed(() => inBrowser(question, true));
  same += Number(answer.suggestions[0]?.title === native.suggestions[0]?.title);
  times.node.push(nodeMs);
  times.rules.push(rulesMs);
  times.model.push(modelMs);
}
await context.close();

const median = (values: number[]): number => quantile(values, 0.5);
console.log(`The same first suggestion for ${same} of ${questions.length} questions.`);
for (const [name, values] of Object.entries(times))
  console.log(`${name}: median ${fixed(median(values), 0)} ms, 95th percentile ${fixed(quantile(values, 0.95), 0)} ms`);
console.log(`The browser takes ${fixed(median(times.model) / median(times.node), 1)} times Node's time.`);
console.log(`Its first answer, with loading, takes ${fixed(coldMs, 0)} ms.`);
