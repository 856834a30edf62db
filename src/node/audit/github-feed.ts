import { RetitleError } from "../../core/errors.js";
import { clientFor, type Repository } from "../github/client.js";
import type { Feed } from "../network/download.js";
import { type Fields, isRecord, namesIn } from "../posts/fields.js";
import { isPullRequest } from "../posts/github-issue.js";

export interface GitHubOptions {
  apiUrl?: string | undefined;
  state?: "open" | "closed" | "all" | undefined;
  tags?: string[] | undefined;
}

/** A list's first page, or the address of a later one. */
type Cursor = { labels?: string | undefined; next?: string };

/** A repository's issues, newest first, cut down to what the reader of exports takes from one. */
export function gitHubFeed(repository: Repository, options: GitHubOptions): Feed<Fields, Cursor> {
  const { apiUrl, state = "open", tags } = options;
  const client = clientFor(repository, { apiUrl });
  return {
    name: repository.name,
    inputs: { apiUrl: client.apiUrl, state, tags },
    // The API takes several labels to mean all of them, so each is asked for by itself.
    starts: (tags ?? [undefined]).map((labels) => ({ labels })),
    idOf: ({ number }) => number,
    async fetch({ labels, next: target = `repos/${repository.name}/issues` }) {
      const { items, next } = await client.page(target, { state, labels, sort: "created", direction: "desc" });
      if (!items.every(isRecord)) throw new RetitleError(`${client.apiUrl} sent no page of issues`);
      const issues = items.filter((item) => !isPullRequest(item));
      return {
        items: issues.map(({ number, title, body, labels, html_url: link }) => {
          return { number, title, body, labels: namesIn(labels) ?? [], link, site: repository.name };
        }),
        next: next && items.length > 0 ? { next } : undefined,
      };
    },
  };
}
