// Usage: npm run bench -- [QUESTIONS_FILE...]
// Times retitle and its peers on the same weights, inputs and cores. docs/results.md explains the table.
import { execFileSync } from "node:child_process";
import { availableParallelism, cpus } from "node:os";
import { fixed, showTables } from "../src/cli/table.js";
import type { Question } from "../src/core/question.js";
import { modelInput } from "../src/core/text/model-input.js";
import { Tokenizer } from "../src/core/text/tokenizer.js";
import { checkModelFolder, readPieces } from "../src/node/model-folder.js";
import { mean, quantile } from "../src/research/evaluate/statistics/summary.js";
import { defaultPython } from "../src/research/python.js";
import { materialOf } from "../src/research/train/examples/material.js";
import { sampleQuestions } from "./sample.js";

/** In milliseconds. An engine has only those that it was timed on. */
interface Timing {
  fix: number[];
  rewrite?: number[];
  batchedMs?: number;
}

const batched = await sampleQuestions(600);
const alone = batched.slice(0, 100);
const threads = Math.min(4, availableParallelism());
const { text } = await checkModelFolder("model");
const tokenizer = new Tokenizer(await readPieces("model"));

function inputOf(question: Question, inputTokens = text.inputTokens) {
  return modelInput(materialOf(question), tokenizer, { ...text, inputTokens });
}

function timed(program: string, args: string[], input: object): Timing {
  const env = { ...process.env, PYTHONPATH: ["trainer", process.env.PYTHONPATH].filter(Boolean).join(":") };
  return JSON.parse(execFileSync(program, args, { input: JSON.stringify(input), env, encoding: "utf8" }));
}

function peer(engine: string, beams: number, inputTokens: number | undefined, count?: number): Timing {
  const sources = batched.map((question) => inputOf(question, inputTokens).ids);
  const forRewrites = (question: Question): number[][] =>
    ["", question.title].map((title) => inputOf({ ...question, title }, text.writingTokens).ids);
  return timed(defaultPython, ["bench/peers.py", engine], {
    model: "model",
    threads,
    beams,
    maxTokens: text.outputTokens,
    typicalTokens: Math.round(mean(alone.map((question) => inputOf(question).titleIds.length + 1))),
    fix: sources.slice(0, count ?? alone.length),
    ...(count === undefined && { batched: sources, rewrite: alone.map(forRewrites) }),
  });
}

function coldStart(...args: string[]): number {
  const start = performance.now();
  execFileSync(process.execPath, args, { stdio: "ignore" });
  return performance.now() - start;
}

const engines = {
  "retitle, from question to answer": timed(process.execPath, ["--import", "tsx", "bench/ours.ts"], {
    alone,
    batched,
    threads,
  }),
  // Six beams find as many good fixes as the default list's search, and twelve as likely titles as the editors' list's.
  "CTranslate2, int8, 6 beams": peer("ctranslate2", 6, text.fixTokens),
  "CTranslate2, int8, 12 beams": peer("ctranslate2", 12, text.inputTokens),
  "Transformers generate, fp32, 6 beams": peer("transformers", 6, text.fixTokens, 20),
  "The paper's configuration, fp32": peer("paper", 5, text.inputTokens, 3),
};
const rows = Object.entries(engines).map(([name, { fix, rewrite, batchedMs }]) => [
  name,
  fixed(quantile(fix, 0.5), 0),
  fixed(quantile(fix, 0.95), 0),
  rewrite ? fixed(quantile(rewrite, 0.5), 0) : "-",
  batchedMs ? fixed((1000 * batched.length) / batchedMs, 1) : "-",
]);
const caption = `${alone.length} questions alone, ${batched.length} batched, ${threads} threads of ${cpus()[0]?.model}, Node ${process.version}`;
const header = ["Engine", "A fix, median ms", "95th percentile", "With rewrites, median ms", "Batched, per s"];
console.log(showTables([{ caption, header, rows, nameColumns: 1 }], true));

const starts = Array.from({ length: 11 }, () => [
  coldStart("-e", "0"),
  coldStart("dist/cli/main.js", "suggest", "python how to merge dicts"),
]);
const [bare, cold] = [0, 1].map((at) =>
  quantile(
    starts.map((pair) => pair[at]!),
    0.5,
  ),
) as [number, number];
console.log(`\nFirst answer from a cold start: ${fixed(cold, 0)} ms, ${fixed(cold / bare, 1)} times node -e 0.`);
