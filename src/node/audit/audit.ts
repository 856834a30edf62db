import { createHash } from "node:crypto";
import { basename, resolve } from "node:path";
import metadata from "../../../package.json" with { type: "json" };
import { RetitleError } from "../../core/errors.js";
import { checkOutputs } from "../files/outputs.js";
import { Progress } from "../files/progress.js";
import { causeOf } from "../files/text.js";
import type { Post } from "../posts/questions.js";
import { openSuggester, type Suggester, type SuggesterOptions } from "../suggester.js";
import { type Download, download } from "./download.js";
import { Journal } from "./journal.js";
import { openSource, type Source, type SourceOptions } from "./sources.js";
import { WorkFolder } from "./work-folder.js";
import { writerFor } from "./worklist-files.js";
import { worklistItem } from "./worklist-item.js";

export interface AuditOptions extends SuggesterOptions, SourceOptions, Omit<Download, "site"> {
  out: string;
  count: number;
  keepVariants?: boolean | undefined;
  onBadRow(error: RetitleError): void;
}

export interface AuditSummary {
  out: string;
  questions: number;
  needingEdit: number;
  badRows: number;
  /** The site has more questions than the limit let through. */
  isCutShort: boolean;
}

/** With no path, the questions come from the API. */
export async function audit(path: string | undefined, options: AuditOptions): Promise<AuditSummary> {
  const { out, site, count, keepVariants } = options;
  const write = writerFor(out);
  await checkOutputs([{ path: out, replaces: "a worklist", isNamed: true }], [path]);
  const suggester = await openSuggester(options);
  const local = path === undefined ? undefined : await readThrough(await openSource(path, options), path, options);

  const work = await WorkFolder.claim(out);
  try {
    const fetched = local ? undefined : await download({ ...options, site: site! }, work);
    const questions = local ?? (await readThrough(await openSource(fetched!.path, {}), site!, options));
    const state = await work.state(
      "answers",
      [questions.checksum, suggester.signature, count, keepVariants, metadata.version],
      {},
    );
    const journal = await Journal.open(work.path("answers.jsonl"), state.isResumed);
    await state.save();
    if (journal.length > 0) console.error(`Going on after ${journal.length} of ${questions.total} questions.`);
    await answerRest(questions, journal, suggester, options);
    const source = path === undefined ? site! : basename(resolve(path));
    await write(out, journal.neediestFirst(), { source });
    journal.close();
    await work.remove();
    const { length, needingEdit } = journal;
    return {
      out,
      questions: length,
      needingEdit,
      badRows: questions.badRows,
      isCutShort: fetched?.isCutShort ?? false,
    };
  } catch (error) {
    const isOfWriting = (error as NodeJS.ErrnoException).syscall !== undefined;
    if (!isOfWriting && !(error instanceof RetitleError)) throw error;
    const cause = isOfWriting ? `cannot write in ${work.folder}: ${causeOf(error)}` : causeOf(error);
    throw new RetitleError(`${cause}\nThe same command goes on from where this one stopped.`);
  }
}

interface Questions {
  read: Source;
  total: number;
  badRows: number;
  checksum: string;
}

/** A quick first pass, so that faults show before the slow one, and the time left and a changed source can be told. */
async function readThrough(read: Source, name: string, { tags, onBadRow }: AuditOptions): Promise<Questions> {
  const hash = createHash("sha256");
  let [total, badRows] = [0, 0];
  for await (const post of read()) {
    if (post instanceof RetitleError) {
      badRows += 1;
      onBadRow(post);
    } else {
      total += 1;
      hash.update(JSON.stringify(post));
    }
  }
  if (total === 0) throw new RetitleError(`${name} holds no questions${tags ? " with those tags" : ""}`);
  return { read, total, badRows, checksum: hash.digest("hex") };
}

async function answerRest(
  { read, total }: Questions,
  journal: Journal,
  suggester: Suggester,
  options: AuditOptions,
): Promise<void> {
  const done = journal.length;
  const waiting: Post[] = [];
  async function* rest(): AsyncGenerator<Post> {
    let seen = 0;
    for await (const post of read()) {
      if (post instanceof RetitleError || ++seen <= done) continue;
      waiting.push(post);
      yield post;
    }
  }
  const progress = new Progress("auditing", total - done);
  for await (const answer of suggester.suggestAll(rest(), options)) {
    journal.add(worklistItem(waiting.shift()!, answer));
    progress.update(journal.length - done);
  }
  progress.finish();
  if (journal.length !== total) throw new RetitleError("the source changed while it was read");
}
