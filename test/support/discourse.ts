import { reply } from "./mock-service.js";

/** A topic as a list has it. */
export function listedTopic(id, fields = {}) {
  const title = `Can't mount <volume> ${id} & more`;
  const fancy = `Can&rsquo;t mount &lt;volume&gt; ${id} &amp; more`;
  return { id, title, fancy_title: fancy, slug: `cant-mount-${id}`, posts_count: 2, tags: [], ...fields };
}

/** `/t/ID.json`. */
export function wholeTopic(listed, cooked = "<p>The mount fails with <code>EACCES</code> after the upgrade.</p>") {
  const posts = [cooked, "<p>A reply.</p>"].map((text, at) => ({ id: 900 + at, post_number: at + 1, cooked: text }));
  return { post_stream: { posts, stream: posts.map(({ id }) => id) }, ...listed, archetype: "regular" };
}

export const topicList = (topics, more = undefined) => ({
  users: [],
  topic_list: { can_create_topic: false, more_topics_url: more, per_page: 30, topics },
});

/** The routes of a forum under `/forum`, with three topics a page. */
export const forumRoutes = (topics) => ({
  "GET /forum/latest.json": ({ query: { page = 0, order } }) => {
    const end = 3 * (Number(page) + 1);
    const more = end < topics.length ? `/forum/latest?order=${order}&page=${end / 3}` : undefined;
    return topicList(topics.slice(end - 3, end), more);
  },
  "GET /forum/t/:id.json": ({ params }) => {
    const topic = topics.find(({ id }) => id === Number(params.id));
    return topic.isDeleted ? reply(404, { errors: ["Not found."], error_type: "not_found" }) : wholeTopic(topic);
  },
});
