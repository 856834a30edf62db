import { appendFile, truncate } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import { RetitleError } from "../../core/errors.js";
import { jsonLines } from "../files/atomic.js";
import { jsonRows } from "../files/json-rows.js";
import { Progress } from "../files/progress.js";
import { openText } from "../files/text.js";
import { type ApiAccess, fetchPage } from "./stack-api.js";
import type { WorkFolder } from "./work-folder.js";

export interface Download extends ApiAccess {
  site: string;
  tags?: string[] | undefined;
  /** The newest questions to take, for each tag. */
  limit: number;
}

interface Position {
  askedBefore: number;
  tagIndex: number;
  page: number;
  /** Questions of the current tag so far. */
  taken: number;
  /** The length of the file after the last whole page. */
  bytes: number;
  /** No request may go out before this time, in this run or a resumed one. */
  notBefore: number;
  isCutShort: boolean;
}

// The API bans an address that sends more than 30 requests a second.
const leastGapMs = 100;

/** Saves a site's questions as JSON Lines in the work folder, going on from the last whole page of an earlier run. */
export async function download(request: Download, work: WorkFolder): Promise<{ path: string; isCutShort: boolean }> {
  const { site, limit, apiUrl } = request;
  // The API takes several tags to mean all of them, so each is asked for by itself.
  const tags = request.tags ?? [undefined];
  const path = work.path("questions.jsonl");
  const start = { askedBefore: Math.ceil(Date.now() / 1000), tagIndex: 0, page: 1, taken: 0, bytes: 0, notBefore: 0 };
  const state = await work.state<Position>("download", { site, tags, limit, apiUrl }, { ...start, isCutShort: false });
  const at = state.value;
  await appendFile(path, "");
  await truncate(path, at.bytes);
  const seen = new Set<unknown>();
  for await (const row of jsonRows(await openText(path)))
    if ("value" in row) seen.add((row.value as { id: number }).id);

  const progress = new Progress(`reading ${site}`, tags.length * limit);
  let quotaLeft: number | undefined;
  while (at.tagIndex < tags.length) {
    if (quotaLeft === 0) {
      throw new RetitleError("today's quota of API requests is used up; a key, in STACK_EXCHANGE_KEY, raises it");
    }
    const waitMs = at.notBefore - Date.now();
    if (waitMs > 10 * leastGapMs) console.error(`The API asks for a pause of ${Math.ceil(waitMs / 1000)} s.`);
    await setTimeout(Math.max(0, waitMs));
    const reply = await fetchPage(request, { ...at, site, tag: tags[at.tagIndex] });
    const posts = reply.posts.slice(0, limit - at.taken);
    const text = [...jsonLines(posts.filter(({ id }) => !seen.has(id) && seen.add(id)))].join("");
    await appendFile(path, text, { flush: true });
    at.bytes += Buffer.byteLength(text);
    at.taken += posts.length;
    at.page += 1;
    at.notBefore = Date.now() + 1000 * reply.backoffSeconds + leastGapMs;
    if (!reply.hasMore || posts.length === 0 || at.taken >= limit) {
      at.isCutShort ||= at.taken >= limit && (reply.hasMore || posts.length < reply.posts.length);
      Object.assign(at, { tagIndex: at.tagIndex + 1, page: 1, taken: 0 });
    }
    await state.save();
    quotaLeft = reply.quotaLeft;
    progress.update(at.tagIndex * limit + at.taken);
  }
  progress.finish();
  return { path, isCutShort: at.isCutShort };
}
