// Usage: [QUESTIONS=200] npm run bench:browser -- [QUESTIONS_FILE...]
// Asks the built extension, in Chromium, and the library the same questions in turn, and compares answers and times.
import { cp, readFile, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { chromium } from "playwright-core";
import { fixed } from "../src/cli/table.js";
import type { Answer } from "../src/core/answer.js";
import type { Question } from "../src/core/question.js";
import { openSuggester } from "../src/node/suggester.js";
import { quantile } from "../src/research/evaluate/statistics/summary.js";
import { sampleQuestions, timed } from "./sample.js";

type Ask = (question: Question, withModel?: boolean) => Promise<Answer>;

const browsers: { close(): Promise<void> }[] = [];

async function openExtension(folder: string): Promise<Ask> {
  const context = await chromium.launchPersistentContext("", {
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: [`--disable-extensions-except=${folder}`, `--load-extension=${folder}`],
  });
  browsers.push(context);
  const worker = context.serviceWorkers()[0] ?? (await context.waitForEvent("serviceworker"));
  // The options page stands in for a site, and sends the messages that the content script sends.
  const page = await context.newPage();
  await page.goto(worker.url().replace("background.js", "options.html"));
  await page.evaluate("chrome.storage.local.set({ modelSites: { [location.hostname]: true } })");
  return async (question, withModel = true) => {
    const request = JSON.stringify({ kind: "suggest", question, titleLength: {}, withModel });
    const reply: { answer: Answer; error?: string } = await page.evaluate(`chrome.runtime.sendMessage(${request})`);
    if (reply.error) throw new Error(reply.error);
    return reply.answer;
  };
}

/** With no offscreen page, the model runs on one thread in the background script, as it does in Firefox. */
async function withoutThreads(folder: string): Promise<string> {
  const copy = `${folder}-one-thread`;
  await cp(folder, copy, { recursive: true });
  const manifest = JSON.parse(await readFile(`${copy}/manifest.json`, "utf8"));
  const permissions = manifest.permissions.filter((name: string) => name !== "offscreen");
  const unisolated = { cross_origin_embedder_policy: undefined, cross_origin_opener_policy: undefined };
  await writeFile(`${copy}/manifest.json`, JSON.stringify({ ...manifest, permissions, ...unisolated }));
  return copy;
}

const questions = await sampleQuestions(Number(process.env.QUESTIONS ?? 200));
const built = resolve("build/retitle-chrome");
const suggester = await openSuggester({ settings: {} });
const extension = await openExtension(built);
const askers: Record<string, Ask> = {
  Node: (question) => suggester.suggest(question),
  "Extension, threads": extension,
  "Extension, one thread": await openExtension(await withoutThreads(built)),
  "Extension, rules alone": (question) => extension(question, false),
};
const arms = [];
for (const [name, ask] of Object.entries(askers)) {
  const [, firstMs] = await timed(() => ask({ title: "python how to merge dicts" }));
  arms.push({ name, ask, firstMs, times: [] as number[], titles: [] as (string | undefined)[] });
}
for (const [turn, question] of questions.entries()) {
  // No arm always follows another, whose threads may still be spinning.
  for (const { ask, times, titles } of turn % 2 ? arms : arms.toReversed()) {
    const [answer, ms] = await timed(() => ask(question));
    times.push(ms);
    titles.push(answer.suggestions[0]?.title);
  }
}
await Promise.all(browsers.map((browser) => browser.close()));

const node = arms[0]!;
for (const { name, firstMs, times, titles } of arms) {
  const [median, slow] = [quantile(times, 0.5), quantile(times, 0.95)];
  const same = titles.filter((title, at) => title === node.titles[at]).length;
  console.log(
    `${name}: median ${fixed(median, 0)} ms, ${fixed(median / quantile(node.times, 0.5), 1)} times Node's;`,
    `95th percentile ${fixed(slow, 0)} ms; first answer ${fixed(firstMs, 0)} ms;`,
    `Node's first suggestion for ${same} of ${questions.length}`,
  );
}
