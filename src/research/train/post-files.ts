import * as v from "valibot";
import { RetitleError } from "../../core/errors.js";
import { parseFields, titleSchema } from "../../core/question.js";
import { Random } from "../../core/random.js";
import { withoutPrefix } from "../../core/text/issue-title.js";
import { readLines } from "../../node/files/text.js";
import type { Columns } from "../../node/posts/columns.js";
import { type Pair, type Post, parsePost, streamEveryRow } from "../../node/posts/questions.js";

/** Files that may be far larger than memory, and so are read anew for each use. */
export interface Corpus<Item> {
  count: number;
  read(): AsyncIterable<Item>;
}

export interface Posts extends Corpus<Post> {
  /** Those to learn writing from, the best first, since the clock may cut a run short. */
  wellTitled: Post[];
  /** Of issues whose first title is known. */
  renames: Pair[];
}

interface ScoredPost extends Post {
  score: number;
  firstTitle: string | undefined;
}

const extras = v.object({
  score: v.nullish(v.pipe(v.union([v.number(), v.string()], "must be a number"), v.toNumber("must be a number"))),
  firstTitle: v.nullish(titleSchema),
});

export function streamPosts(path: string, tags?: string[], columns?: Columns): AsyncGenerator<ScoredPost> {
  const parse = (fields: unknown): ScoredPost => {
    const { score, firstTitle } = parseFields(extras, fields);
    return { ...parsePost(fields), score: score ?? 0, firstTitle: firstTitle ?? undefined };
  };
  return streamEveryRow(path, tags, columns, parse);
}

/** A title a line, alone or after an id and a tab. */
export async function* streamTitles(path: string): AsyncGenerator<string> {
  let count = 0;
  for await (const line of readLines(path)) {
    const title = line?.replace(/^\d*\t/, "").trim() ?? "";
    if (!title.includes(" ") || title.length > 150) continue;
    count += 1;
    yield title;
  }
  if (count === 0) throw new RetitleError(`${path} holds no titles; it needs one a line`);
}

const mostWellTitled = { question: 36_000, issue: 20_000 };
/** Above this score a question is popular for its topic, not for its title. */
const tellingScore = 20;
const idleWords = /\b(?:problems?|issues?|help|questions?|please|my code|not working|i)\b|[?!.]{2}/;

function isWellTitled({ title, kind, body = "", firstTitle }: ScoredPost): boolean {
  const text = kind === "issue" ? withoutPrefix(title) : title;
  const isTidy = kind === "issue" ? !firstTitle : /^[^a-z]/.test(text);
  return body !== "" && isTidy && text.split(" ").length >= 6 && / [a-z]{3}/.test(text) && !idleWords.test(text);
}

/** Reads the posts once, and keeps no more of them than training on real titles can use. */
export async function surveyPosts(read: () => AsyncIterable<ScoredPost>, seed: number): Promise<Posts> {
  const random = new Random(seed);
  type Ranked = { post: Post; rank: number };
  const best: Record<keyof typeof mostWellTitled, Ranked[]> = { question: [], issue: [] };
  const cut = (kind: keyof typeof best): void =>
    void best[kind].sort((a, b) => b.rank - a.rank).splice(mostWellTitled[kind]);
  const renames: Pair[] = [];
  let count = 0;
  for await (const post of read()) {
    const { kind = "question", title, firstTitle, score } = post;
    count += 1;
    if (firstTitle && firstTitle !== title) renames.push({ ...post, title: firstTitle, edited: title });
    if (!isWellTitled(post)) continue;
    if (best[kind].push({ post, rank: Math.min(score, tellingScore) + random.next() }) > 1.25 * mostWellTitled[kind])
      cut(kind);
  }
  cut("question");
  cut("issue");
  // Issues have no scores, so each kind is ordered on its own, and both are spread over the whole run.
  const placed = Object.values(best).flatMap((own) => own.map(({ post }, at) => ({ post, place: at / own.length })));
  return { count, read, renames, wellTitled: placed.sort((a, b) => a.place - b.place).map(({ post }) => post) };
}
