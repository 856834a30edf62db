import * as v from "valibot";
import { defaultPatience } from "../network/http-client.js";
import { ServiceError } from "../network/refusal.js";
import { commentMarker } from "./comment-text.js";
import { isBot, parseReply, type RemoteIssue, userSchema } from "./issue.js";

const commentSchema = v.object({ id: v.number(), body: v.nullish(v.string()), user: userSchema });
type Comment = v.InferOutput<typeof commentSchema>;

export type CommentChange = "posted" | "updated" | "removed" | "unchanged";

const mostPosts = 3;

/** Leaves the issue with one comment of ours that says `text`, or with none. It may be repeated at any point. */
export async function setOwnComment(issue: RemoteIssue, text: string | undefined, posts = 0): Promise<CommentChange> {
  const { client, repository, path } = issue;
  const pathOf = ({ id }: Comment): string => `repos/${repository}/issues/comments/${id}`;
  const own = await ownComments(issue);
  const kept = text === undefined ? undefined : own.shift();
  for (const comment of own) await client.delete(pathOf(comment)).catch(ignoring(404));
  if (text === undefined) return own.length > 0 ? "removed" : "unchanged";
  if (kept?.body === text) return posts > 0 ? "posted" : "unchanged";
  if (kept) {
    await client.patch(pathOf(kept), { body: text });
    return "updated";
  }
  try {
    await client.post(`${path}/comments`, { body: text });
    // An earlier post that seemed lost may have arrived late.
    if (posts > 0) await setOwnComment(issue, text, mostPosts);
    return "posted";
  } catch (error) {
    if (!(error instanceof ServiceError && error.kind === "failed") || posts + 1 >= mostPosts) throw error;
    await defaultPatience.wait(defaultPatience.firstWaitMs * 2 ** posts, "GitHub is failing. Looking for the comment.");
    return setOwnComment(issue, text, posts + 1);
  }
}

/** Oldest first. Anyone can copy the marker, so the author counts too. */
async function ownComments({ client, path }: RemoteIssue): Promise<Comment[]> {
  const marked: Comment[] = [];
  for await (const item of client.list(`${path}/comments`)) {
    const comment = parseReply(commentSchema, item);
    if (comment.body?.startsWith(commentMarker)) marked.push(comment);
  }
  if (marked.length === 0) return [];
  // A person's token says whose it is. A workflow's or an app's is refused here, and writes as a bot.
  const self = parseReply(userSchema, await client.get("user").catch(ignoring(403, 404)));
  return marked.filter(({ user }) => (self ? user?.login === self.login : isBot(user)));
}

function ignoring(...statuses: number[]): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof ServiceError && error.kind === "final" && statuses.includes(error.status!)) return undefined;
    throw error;
  };
}
