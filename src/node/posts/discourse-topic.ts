import { type Fields, isRecord, namesIn } from "./fields.js";

/** The topics of `/latest.json` and of Discourse's other lists. */
export function topicsIn({ topic_list: list }: Fields): unknown[] | undefined {
  return isRecord(list) && Array.isArray(list.topics) ? list.topics : undefined;
}

/** A topic of a list, which has no body, or of `/t/ID.json`. Neither names its forum, so the link is a path. */
export function topicFields({ id, title, slug, tags, post_stream: stream }: Fields): Fields {
  const posts: unknown[] = isRecord(stream) && Array.isArray(stream.posts) ? stream.posts : [];
  // A later page of a topic begins with a reply.
  const first = posts.filter(isRecord).find(({ post_number: number = 1 }) => number === 1);
  return {
    id,
    title,
    link: `/t/${slug || "topic"}/${id}`,
    tags: namesIn(tags),
    ...(first && { body: first.cooked, bodyFormat: "html" }),
    implied: { platform: "discourse" },
  };
}

export function isTopic(item: Fields): boolean {
  return "post_stream" in item || ("fancy_title" in item && "slug" in item);
}
