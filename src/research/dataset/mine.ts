import { createHash } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { RetitleError } from "../../core/errors.js";
import { findDumps } from "../../node/dump/find-dumps.js";
import { writeJson } from "../../node/files/atomic.js";
import { BlockWriter } from "../../node/files/block-writer.js";
import { fingerprint } from "../../node/files/hash.js";
import { checkOutputFolder } from "../../node/files/outputs.js";
import { withScratchFolder } from "../../node/files/scratch-folder.js";
import { readLines } from "../../node/files/text.js";
import { authorsHeader, authorsRow } from "../../node/posts/authors-csv.js";
import {
  checkReplaceable,
  datasetFormat,
  datasetManifest,
  postsFile,
  replaceFolder,
} from "../../node/posts/dataset-folder.js";
import { type Split, splitNames } from "../../node/posts/splits.js";
import { type Counts, emptyCounts, type Filters, historyTypes, readThreads } from "../../node/posts/threads.js";
import { type BodyChoice, type MinedPair, pairsOf, postOf } from "./thread-pairs.js";

export interface MineSettings extends Filters {
  body: BodyChoice;
  split: "seed" | "time";
  seed: number;
  format: "jsonl" | "csv";
}

export interface DatasetManifest {
  settings: MineSettings;
  sources: { site: string; postsBytes: number; postHistoryBytes: number }[];
  counts: Counts;
  splits: Record<Split, { file: string; questions: number; pairs: number; bytes: number; sha256: string }>;
  posts: { file: string; questions: number; bytes: number; sha256: string };
}

export async function mine(paths: readonly string[], named: string, settings: MineSettings): Promise<DatasetManifest> {
  const out = await checkOutputFolder(named);
  await checkReplaceable(named);
  const dumps = await findDumps(paths);
  return withScratchFolder(out, async (scratch) => {
    // The split needs to know all questions, so their rows wait in a file, and only two numbers each in memory.
    const waiting = new BlockWriter(join(scratch, "pairs"));
    const folder = join(scratch, "dataset");
    await mkdir(folder);
    const unedited = new BlockWriter(join(folder, postsFile));
    let posts = 0;
    const [keys, sizes]: [number[], number[]] = [[], []];
    const counts = emptyCounts();
    const types = [...historyTypes.title, ...(settings.body === "then" ? historyTypes.body : [])];
    for (const dump of dumps) {
      for await (const thread of readThreads(dump, settings, types, scratch, counts)) {
        const pairs = pairsOf(thread, settings.body, counts);
        const post = pairs ? undefined : postOf(thread);
        if (post) {
          unedited.write(`${JSON.stringify(post)}\n`);
          posts += 1;
        }
        if (!pairs?.length) continue;
        keys.push(splitKey(pairs[0]!, settings));
        sizes.push(pairs.length);
        for (const pair of pairs) waiting.write(`${JSON.stringify(pair)}\n`);
      }
    }
    waiting.close();
    unedited.close({ flush: true });
    if (keys.length === 0) throw new RetitleError(whyNoPairs(counts, settings));

    const manifest = {
      ...datasetFormat,
      credit: "Written and edited by the users of the sites in sources. Each pair names its question and its licence.",
      settings,
      sources: dumps.map(({ site, posts, history }) => ({
        site,
        postsBytes: posts.bytes,
        postHistoryBytes: history.bytes,
      })),
      counts,
      splits: await writeSplits(waiting.path, splitOfEach(keys), sizes, folder, settings.format),
      posts: { file: postsFile, questions: posts, ...(await fingerprint(unedited.path)) },
    };
    await writeJson(join(folder, datasetManifest), manifest);
    await replaceFolder(folder, out);
    return manifest;
  });
}

/** A hash keeps nearly every question on its side when a later dump of the same site is mined. */
function splitKey({ site, id, asked }: MinedPair, { split, seed }: MineSettings): number {
  if (split === "time") return Date.parse(`${asked.replace(/Z$/, "")}Z`) || 0;
  return createHash("sha256").update(`${seed} ${site} ${id}`).digest().readUIntBE(0, 6);
}

/** The tenth with the highest keys is for testing, and the tenth below it for validation. */
function splitOfEach(keys: readonly number[]): Split[] {
  const tenth = keys.length < 3 ? 0 : Math.max(1, Math.round(keys.length / 10));
  const splits = keys.map((): Split => "train");
  const order = [...keys.keys()].sort((a, b) => keys[b]! - keys[a]! || b - a);
  for (const [rank, question] of order.slice(0, 2 * tenth).entries())
    splits[question] = rank < tenth ? "test" : "valid";
  return splits;
}

async function writeSplits(
  waiting: string,
  splitOf: readonly Split[],
  sizes: readonly number[],
  folder: string,
  format: MineSettings["format"],
): Promise<DatasetManifest["splits"]> {
  const writers = new Map(splitNames.map((split) => [split, new BlockWriter(join(folder, `${split}.${format}`))]));
  if (format === "csv") for (const writer of writers.values()) writer.write(authorsHeader);
  let [question, written] = [0, 0];
  for await (const line of readLines(waiting)) {
    writers.get(splitOf[question]!)!.write(format === "csv" ? authorsRow(JSON.parse(line!)) : `${line}\n`);
    if (++written === sizes[question]) [question, written] = [question + 1, 0];
  }
  const entries = [];
  for (const [split, writer] of writers) {
    writer.close({ flush: true });
    const own = sizes.filter((_, index) => splitOf[index] === split);
    const pairs = own.reduce((sum, size) => sum + size, 0);
    entries.push([
      split,
      { file: `${split}.${format}`, questions: own.length, pairs, ...(await fingerprint(writer.path)) },
    ]);
  }
  return Object.fromEntries(entries);
}

function whyNoPairs({ questions, dropped }: Counts, { minScore, tags }: MineSettings): string {
  const advice = [
    { count: dropped.tags, text: `have none of the tags ${tags?.join(", ")} (change or leave out --tags)` },
    { count: dropped.score, text: `score under ${minScore} (lower --min-score, or add --all)` },
    { count: dropped.noAcceptedAnswer, text: "have no accepted answer (add --all)" },
    { count: dropped.titleNeverChanged, text: "passed the filters, but never had another title" },
  ].filter(({ count }) => count > 0);
  return [`no pairs are left of ${questions} questions`, ...advice.map(({ count, text }) => `  ${count} ${text}`)].join(
    "\n",
  );
}
