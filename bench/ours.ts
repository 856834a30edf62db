// Times the built library in a process of its own, so that the peak memory is the library's. Started by speed.ts.
import { readFileSync } from "node:fs";
import type * as Library from "../src/node/index.js";

const { createSuggester }: typeof Library = await import(new URL("../dist/node/index.js", import.meta.url).href);
const { questions, threads }: { questions: Library.Question[]; threads: number } = JSON.parse(readFileSync(0, "utf8"));
const suggester = await createSuggester({ threads });

async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

for (const question of questions.slice(0, 8))
  await suggester.suggest({ ...question, title: `${question.title} again` });
const times: number[] = [];
for (const question of questions) times.push(await milliseconds(() => suggester.suggest(question)));
const batchedMs = await milliseconds(async () => {
  for await (const _ of suggester.suggestAll(questions));
});
console.log(JSON.stringify({ times, batchedMs, peakMb: process.resourceUsage().maxRSS / 1000 }));
