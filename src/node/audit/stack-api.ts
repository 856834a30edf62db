import { decodeHTML } from "entities";
import * as v from "valibot";
import { messageOf, RetitleError } from "../../core/errors.js";
import { apiQuestionSchema } from "../posts/api-question.js";
import type { Post } from "../posts/questions.js";

export interface ApiAccess {
  apiUrl: string;
  key?: string | undefined;
}

export interface PageRequest {
  site: string;
  tag: string | undefined;
  page: number;
  /** In seconds since 1970. Without it, every new question would shift the pages. */
  askedBefore: number;
}

export interface ApiPage {
  posts: Post[];
  hasMore: boolean;
  backoffSeconds: number;
  quotaLeft: number | undefined;
}

const pageSchema = v.object({
  items: v.array(apiQuestionSchema),
  has_more: v.boolean(),
  backoff: v.optional(v.number(), 0),
  quota_remaining: v.optional(v.number()),
});
const errorSchema = v.object({ error_id: v.number(), error_message: v.optional(v.string(), "") });
const replySeconds = 60;

export async function fetchPage(
  { apiUrl, key }: ApiAccess,
  { site, tag, page, askedBefore }: PageRequest,
): Promise<ApiPage> {
  const fixed = { pagesize: "100", order: "desc", sort: "creation", filter: "withbody" };
  const query = {
    site,
    page: String(page),
    todate: String(askedBefore),
    ...fixed,
    ...(tag && { tagged: tag }),
    ...(key && { key }),
  };
  const url = `${apiUrl.replace(/\/$/, "")}/questions?${new URLSearchParams(query)}`;
  const response = await fetch(url, { signal: AbortSignal.timeout(1000 * replySeconds) }).catch((error) => {
    throw new RetitleError(`cannot reach ${apiUrl}: ${messageOf(error.cause ?? error)}`);
  });
  // The status is 400 for every kind of error, and only the body says which.
  const reply: unknown = await response.json().catch(() => undefined);
  const refusal = v.safeParse(errorSchema, reply);
  if (refusal.success) {
    const { error_id: id, error_message: message } = refusal.output;
    const advice = id === 403 && !key ? "; more than 25 pages need a key, in STACK_EXCHANGE_KEY" : "";
    throw new RetitleError(`the API refused page ${page} with error ${id}: ${decodeHTML(message)}${advice}`);
  }
  const parsed = v.safeParse(pageSchema, reply);
  if (!parsed.success) throw new RetitleError(`${apiUrl} sent no page of questions (HTTP ${response.status})`);
  const { items, has_more, backoff, quota_remaining } = parsed.output;
  return {
    posts: items.map((post) => ({ ...post, site })),
    hasMore: has_more,
    backoffSeconds: backoff,
    quotaLeft: quota_remaining,
  };
}
