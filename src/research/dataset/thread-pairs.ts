import * as v from "valibot";
import { questionFields, splitTags, titleSchema } from "../../core/question.js";
import type { XmlRow } from "../../node/dump/xml-row.js";
import { type Counts, historyTypes, type Thread } from "../../node/posts/threads.js";
import type { MinedPair } from "./write-dataset.js";

/** `then` is the body that stood when the earlier title was written. */
export type BodyChoice = "then" | "latest";

const limitsSchema = v.object({ ...questionFields, edited: titleSchema });

const postLimitsSchema = v.object(questionFields);

/** A question as it stands, unless it has no title or is over the limits on input. */
export function postOf({ id, site }: Thread, row: XmlRow): object | undefined {
  const post = {
    id,
    site,
    title: row.text("Title")?.trim(),
    body: row.text("Body"),
    bodyFormat: "html",
    tags: splitTags(row.text("Tags") ?? ""),
    score: row.number("Score") || 0,
    asked: dateOf(row),
    license: row.text("ContentLicense") ?? licenseAt(dateOf(row)),
  };
  return post.title && v.is(postLimitsSchema, post) ? post : undefined;
}

/** Each distinct earlier title, paired with the current one. Nothing when the title never changed. */
export function pairsOf(
  thread: Thread,
  bodyChoice: BodyChoice,
  counts: Counts,
  post = thread.post.read(),
): MinedPair[] | undefined {
  const titleRows = inOrder(thread, historyTypes.title);
  const isUnchanged = titleRows.every((row) => row.raw("Text") === post.raw("Title"));
  const edited = isUnchanged ? "" : (post.text("Title", counts)?.trim() ?? "");
  const titles = edited ? titleRows.map((row) => ({ row, title: row.text("Text", counts)?.trim() ?? "" })) : [];
  const earlier = titles.filter(
    ({ title }, index) => title && title !== edited && titles.findIndex((other) => other.title === title) === index,
  );
  if (earlier.length === 0) {
    counts.dropped.titleNeverChanged += 1;
    return undefined;
  }

  // A rollback of the body restates the title, so the edit is the first row of the last run that has the current one.
  const edit = titles[titles.findLastIndex(({ title }) => title && title !== edited) + 1]?.row;
  const date = edit?.raw("CreationDate") ?? post.raw("LastEditDate") ?? dateOf(post);
  const bodies =
    bodyChoice === "then" ? inOrder(thread, historyTypes.body).filter((row) => row.raw("Text") !== undefined) : [];
  const pairs = earlier.map(({ row, title }): MinedPair => {
    const standing = bodyAt(row, bodies);
    return {
      id: thread.id,
      site: thread.site,
      title,
      edited,
      body: standing ? standing.text("Text", counts) : post.text("Body", counts),
      bodyFormat: standing ? "markdown" : "html",
      tags: splitTags(post.text("Tags") ?? ""),
      asked: dateOf(post),
      date,
      byOwner: edit !== undefined && isByOwner(edit, post),
      license: edit?.text("ContentLicense") ?? post.text("ContentLicense") ?? licenseAt(date),
    };
  });
  const kept = pairs.filter((pair) => v.is(limitsSchema, pair));
  counts.pairsOverLimits += pairs.length - kept.length;
  return kept;
}

/** A deleted user has no id, and -1 is the site's own account, so neither makes a self-edit. */
export function isByOwner(edit: XmlRow, post: XmlRow): boolean {
  return edit.number("UserId") > 0 && edit.number("UserId") === post.number("OwnerUserId");
}

function dateOf(row: XmlRow): string {
  return row.raw("CreationDate") ?? "";
}

function inOrder({ history }: Thread, types: number[]): XmlRow[] {
  return history
    .filter(({ kind }) => types.includes(kind))
    .map((stored) => stored.read())
    .sort((a, b) => (dateOf(a) === dateOf(b) ? a.number("Id") - b.number("Id") : dateOf(a) < dateOf(b) ? -1 : 1));
}

function bodyAt(title: XmlRow, bodies: XmlRow[]): XmlRow | undefined {
  const action = title.raw("RevisionGUID");
  const ofSameAction = action ? bodies.findLast((body) => body.raw("RevisionGUID") === action) : undefined;
  return ofSameAction ?? bodies.findLast((body) => dateOf(body) <= dateOf(title)) ?? bodies[0];
}

/** Some releases of the dumps do not name the licence. */
function licenseAt(date: string): string {
  return `CC BY-SA ${date < "2011-04-08" ? "2.5" : date < "2018-05-02" ? "3.0" : "4.0"}`;
}
