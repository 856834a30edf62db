import { setImmediate } from "node:timers/promises";
import { splitTags } from "../../core/question.js";
import type { Dump, Table } from "../dump/find-dumps.js";
import { isValidId, RowSorter, type StoredRow } from "../dump/row-sorter.js";
import { scanRows } from "../dump/scan-rows.js";
import type { XmlRow } from "../dump/xml-row.js";
import { Progress } from "../files/progress.js";

/** PostHistoryTypeId: the first version, an edit and a rollback. */
export const historyTypes = { title: [1, 4, 7], body: [2, 5, 8], tags: [3, 6, 9] };

export interface Filters {
  minScore: number | null;
  acceptedOnly: boolean;
  /** A question needs one of these. */
  tags: string[] | null;
}

/** A question with its history. A history row's kind is its PostHistoryTypeId. */
export interface Thread {
  id: number;
  site: string;
  post: StoredRow;
  history: StoredRow[];
}

/** A question is counted under the first thing that drops it. */
export function emptyCounts() {
  return {
    questions: 0,
    dropped: { invalid: 0, deleted: 0, tags: 0, score: 0, noAcceptedAnswer: 0, titleNeverChanged: 0 },
    pairsOverLimits: 0,
    illegalCharacters: 0,
  };
}
export type Counts = ReturnType<typeof emptyCounts>;

// The dumps of 2025-06-30 hold these two posts, which nobody asked.
export const plantedIds = [1_000_000_001, 1_000_000_010];
const postKind = 0;

/** The questions that pass the filters, by id, with their history rows of the given types. Reads each table once. */
export async function* readThreads(
  dump: Dump,
  filters: Filters,
  types: readonly number[],
  scratch: string,
  counts: Counts,
): AsyncGenerator<Thread> {
  const sorter = new RowSorter(scratch);
  const reading = new Progress(`reading ${dump.site}`, dump.posts.bytes + dump.history.bytes);
  let bytesRead = 0;
  async function* measured(table: Table): AsyncGenerator<Buffer> {
    for await (const chunk of table.read()) {
      bytesRead += chunk.length;
      reading.update(bytesRead);
      yield chunk;
    }
  }

  await scanRows(measured(dump.posts), dump.posts.name, (row) => {
    if (row.raw("PostTypeId") !== "1") return;
    counts.questions += 1;
    const id = row.number("Id");
    const reason =
      isValidId(id) && !plantedIds.includes(id) && !sorter.has(id) ? reasonToDrop(row, filters) : "invalid";
    if (reason) counts.dropped[reason] += 1;
    else sorter.add(id, postKind, row.source);
  });
  await scanRows(measured(dump.history), dump.history.name, (row) => {
    const type = row.number("PostHistoryTypeId");
    const id = types.includes(type) ? row.number("PostId") : 0;
    if (isValidId(id) && sorter.has(id)) sorter.add(id, type, row.source);
  });
  reading.finish();

  const joining = new Progress(`joining ${dump.site}`, sorter.rangeCount);
  let done = 0;
  for (const range of sorter.ranges()) {
    for (const [id, [post, ...history]] of range) yield { id, site: dump.site, post: post!, history };
    joining.update(++done);
    // Lets Ctrl+C through.
    await setImmediate();
  }
  joining.finish();
}

export function reasonToDrop(
  row: XmlRow,
  { tags, minScore, acceptedOnly }: Filters,
): keyof Counts["dropped"] | undefined {
  if (row.source.includes("DeletionDate") && row.raw("DeletionDate")) return "deleted";
  if (tags && !splitTags(row.text("Tags") ?? "").some((tag) => tags.includes(tag))) return "tags";
  if (minScore !== null && !(row.number("Score") >= minScore)) return "score";
  return acceptedOnly && !row.raw("AcceptedAnswerId") ? "noAcceptedAnswer" : undefined;
}
