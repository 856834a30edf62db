import type { Answer, SuggestOptions } from "../core/answer.js";
import type { Question } from "../core/question.js";
import type { Suggester } from "../core/suggester.js";

/** Each post with its answer, in order. Only those that the suggester has read ahead are held. */
export async function* answered<Post extends Question>(
  posts: Iterable<Post> | AsyncIterable<Post>,
  suggester: Suggester,
  options: SuggestOptions,
): AsyncGenerator<{ post: Post; answer: Answer }> {
  const waiting: Post[] = [];
  async function* remembered(): AsyncGenerator<Post> {
    for await (const post of posts) {
      waiting.push(post);
      yield post;
    }
  }
  for await (const answer of suggester.suggestAll(remembered(), options)) yield { post: waiting.shift()!, answer };
}
