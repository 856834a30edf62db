import { decodeHTML } from "entities";
import * as v from "valibot";
import type { Post } from "./questions.js";

/** A question as the Stack Exchange API gives it, with its strings HTML-encoded. */
export const apiQuestionSchema = v.pipe(
  v.object({
    question_id: v.number(),
    title: v.string(),
    body: v.optional(v.string()),
    body_markdown: v.optional(v.string()),
    tags: v.optional(v.array(v.string()), []),
    link: v.optional(v.string()),
  }),
  v.transform(
    ({ question_id, title, body, body_markdown: markdown, tags, link }): Post => ({
      id: question_id,
      link,
      title: decodeHTML(title),
      // An HTML body's entities are decoded when it is read.
      ...(body === undefined && markdown
        ? { body: decodeHTML(markdown), bodyFormat: "markdown" }
        : { body, bodyFormat: "html" }),
      tags: tags.map((name) => decodeHTML(name)),
    }),
  ),
);
