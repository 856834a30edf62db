// Usage: npm run bench -- [QUESTIONS_FILE...]
// Times retitle and its peers on the same weights, inputs and cores. docs/results.md explains the table.
import { execFileSync } from "node:child_process";
import { availableParallelism, cpus } from "node:os";
import { fixed, showTables } from "../src/cli/table.js";
import { modelInput } from "../src/core/text/model-input.js";
import { Tokenizer } from "../src/core/text/tokenizer.js";
import { checkModelFolder, readPieces } from "../src/node/model-folder.js";
import { mean, quantile } from "../src/research/evaluate/statistics/summary.js";
import { defaultPython } from "../src/research/python.js";
import { materialOf } from "../src/research/train/examples/material.js";
import { sampleQuestions } from "./sample.js";

interface Timing {
  times: number[];
  batchedMs: number;
  peakMb: number;
}

/** The width at which beam search finds titles as likely as those of our own search. docs/results.md compares them. */
const beams = 12;

const questions = await sampleQuestions(48);
const threads = Math.min(4, availableParallelism());

const { text } = await checkModelFolder("model");
const tokenizer = new Tokenizer(await readPieces("model"));
const inputs = questions.map((question) => modelInput(materialOf(question), tokenizer, text));
const job = {
  model: "model",
  threads,
  beams,
  maxTokens: text.outputTokens,
  typicalTokens: Math.round(mean(inputs.map(({ titleIds }) => titleIds.length + 1))),
  sources: inputs.map(({ ids }) => ids),
};

function timed(program: string, args: string[], input: object): Timing {
  const env = { ...process.env, PYTHONPATH: "trainer" };
  return JSON.parse(execFileSync(program, args, { input: JSON.stringify(input), env, encoding: "utf8" }));
}

function coldStart(...args: string[]): number {
  const times = Array.from({ length: 7 }, () => {
    const start = performance.now();
    execFileSync(process.execPath, args, { stdio: "ignore" });
    return performance.now() - start;
  });
  return quantile(times, 0.5);
}

const peer = (engine: string, count = questions.length): Timing =>
  timed(defaultPython, ["bench/peers.py", engine], { ...job, sources: job.sources.slice(0, count) });
const ours = timed(process.execPath, ["--import", "tsx", "bench/ours.ts"], { questions, threads });
const engines = {
  "retitle, from question to answer": ours,
  "Transformers generate, fp32": peer("transformers"),
  "CTranslate2, int8": peer("ctranslate2"),
  "The paper's configuration, fp32": peer("paper", 3),
};
const rows = Object.entries(engines).map(([name, { times, batchedMs, peakMb }]) => [
  name,
  fixed(quantile(times, 0.5), 0),
  fixed(quantile(times, 0.95), 0),
  fixed(quantile(times, 0.5) / quantile(ours.times, 0.5), 1),
  fixed((1000 * times.length) / batchedMs, 1),
  fixed(peakMb, 0),
]);
const caption = `${questions.length} questions, ${beams} beams for the peers, ${threads} threads of ${cpus()[0]?.model}, Node ${process.version}`;
const header = ["Engine", "Median, ms", "95th, ms", "Times retitle's", "Batched, per s", "Peak MB"];
console.log(showTables([{ caption, header, rows, nameColumns: 1 }], true));

const [bare, cold] = [coldStart("-e", "0"), coldStart("dist/cli/main.js", "suggest", "python how to merge dicts")];
console.log(`\nFirst answer from a cold start: ${fixed(cold, 0)} ms, ${fixed(cold / bare, 1)} times node -e 0.`);
