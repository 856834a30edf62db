import { RetitleError } from "../../core/errors.js";
import { parseQuestion, splitTags } from "../../core/question.js";
import { findPosts, isDumpFile } from "../dump/find-dumps.js";
import { streamRows } from "../dump/scan-rows.js";
import { faultAt } from "../files/rows.js";
import type { Columns } from "../posts/columns.js";
import { type Post, readPosts } from "../posts/questions.js";
import { isFolder } from "../posts/splits.js";
import { plantedIds, reasonToDrop } from "../posts/threads.js";

export interface SourceOptions {
  /** A question needs one of these. Rows of a file that have no tags get them. */
  tags?: string[] | undefined;
  site?: string | undefined;
  columns?: Columns | undefined;
}

/** Reads its questions afresh at each call. A row that cannot be read comes as its error. */
export type Source = () => AsyncGenerator<Post | RetitleError>;

export async function openSource(path: string, options: SourceOptions): Promise<Source> {
  if (path === "-") throw new RetitleError("audit reads its source twice, so save standard input to a file first");
  return isFolder(path) || isDumpFile(path) ? dumpSource(path, options) : fileSource(path, options);
}

function fileSource(path: string, { tags, site, columns }: SourceOptions): Source {
  return async function* () {
    for await (const row of readPosts(path, tags, columns)) {
      if ("error" in row) yield faultAt(path, row.line, row.error);
      else if (!tags || row.value.tags?.some((tag) => tags.includes(tag)))
        yield { ...row.value, site: row.value.site ?? site };
    }
  };
}

async function dumpSource(path: string, options: SourceOptions): Promise<Source> {
  const dumps = await findPosts([path]);
  const filters = { tags: options.tags ?? null, minScore: null, acceptedOnly: false };
  return async function* () {
    for (const { site: name, posts } of dumps) {
      // An unpacked dump is named after its folder, which may be called anything.
      const site = options.site ?? (/\.(?:com|net)$/.test(name) ? name : undefined);
      for await (const row of streamRows(posts.read(), posts.name)) {
        const id = row.number("Id");
        if (row.raw("PostTypeId") !== "1" || plantedIds.includes(id) || reasonToDrop(row, filters)) continue;
        const fields = { title: row.text("Title"), body: row.text("Body"), tags: splitTags(row.text("Tags") ?? "") };
        try {
          yield { ...parseQuestion({ ...fields, bodyFormat: "html" }), id, site };
        } catch (error) {
          if (!(error instanceof RetitleError)) throw error;
          yield new RetitleError(`${posts.name}, question ${id}: ${error.message}`);
        }
      }
    }
  };
}
