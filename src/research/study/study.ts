import { basename, dirname, resolve } from "node:path";
import { RetitleError } from "../../core/errors.js";
import { findDumps, isDumpFile } from "../../node/dump/find-dumps.js";
import { withScratchFolder } from "../../node/files/scratch-folder.js";
import type { Columns } from "../../node/posts/columns.js";
import { checkDatasetManifest } from "../../node/posts/dataset-folder.js";
import { streamPairs } from "../../node/posts/questions.js";
import { isFolder, splitIn, splitNames } from "../../node/posts/splits.js";
import { emptyCounts, historyTypes, readThreads } from "../../node/posts/threads.js";
import { isByOwner, pairsOf } from "../dataset/thread-pairs.js";
import { paperFigures } from "./paper-figures.js";
import { type PairFigures, PairTally } from "./tally.js";

export type EditCounts = Record<keyof typeof historyTypes, { byOwner: number; byOthers: number }>;

export interface Study extends PairFigures {
  format: "retitle-study";
  formatVersion: 1;
  sources: string[];
  tags: string[] | null;
  /** Only a dump has the questions that were never retitled, and the edits of bodies and tags. */
  dumps: { questions: number; edits: EditCounts } | null;
  paper: typeof paperFigures;
}

const partByEditType = new Map(
  Object.entries(historyTypes).map(([part, [, edit]]) => [edit!, part as keyof EditCounts]),
);

/** `scratchBeside` is where a large dump's rows wait on disk. */
export async function study(
  paths: readonly string[],
  tags: string[] | null,
  scratchBeside: string,
  columns?: Columns,
): Promise<Study> {
  const pairFiles: string[] = [];
  const dumpPaths: string[] = [];
  for (const path of paths) {
    const splits = isFolder(path) ? splitNames.flatMap((split) => splitIn(path, split) ?? []) : [];
    if (splits.length > 0) {
      await checkDatasetManifest(path);
      pairFiles.push(...splits);
    } else if (isFolder(path) || isDumpFile(path)) dumpPaths.push(path);
    else pairFiles.push(path);
  }
  const dumps = dumpPaths.length > 0 ? await findDumps(dumpPaths) : [];

  const tally = new PairTally();
  for (const path of pairFiles) {
    for await (const pair of streamPairs(path, undefined, columns))
      if (!tags || pair.tags?.some((tag) => tags.includes(tag))) tally.add(pair);
  }
  const edits: EditCounts = {
    title: { byOwner: 0, byOthers: 0 },
    body: { byOwner: 0, byOthers: 0 },
    tags: { byOwner: 0, byOthers: 0 },
  };
  let questions = 0;
  for (const dump of dumps) {
    await withScratchFolder(scratchBeside, async (scratch) => {
      const counts = emptyCounts();
      const types = [...historyTypes.title, ...partByEditType.keys()];
      for await (const thread of readThreads(
        dump,
        { minScore: null, acceptedOnly: false, tags },
        types,
        scratch,
        counts,
      )) {
        questions += 1;
        const post = thread.post.read();
        for (const row of thread.history) {
          const part = partByEditType.get(row.kind);
          if (part) edits[part][isByOwner(row.read(), post) ? "byOwner" : "byOthers"] += 1;
        }
        for (const pair of pairsOf(thread, "latest", counts) ?? []) tally.add(pair);
      }
    });
  }
  if (tally.pairs === 0)
    throw new RetitleError(`there is no edited title to study${tags ? "; change or leave out --tags" : ""}`);

  return {
    format: "retitle-study",
    formatVersion: 1,
    sources: [
      ...new Set([...dumps.map(({ site }) => site), ...pairFiles.map((path) => basename(dirname(resolve(path))))]),
    ],
    tags,
    dumps: dumps.length > 0 ? { questions, edits } : null,
    ...tally.figures(tags ?? undefined),
    paper: paperFigures,
  };
}
