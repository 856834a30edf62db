import { reply } from "./mock-service.js";

/** Keeps a developer's own token and server out of a test of the built command. */
export const noGitHubEnv = { GITHUB_TOKEN: "", GH_TOKEN: "", GITHUB_API_URL: "" };

export const gitHubUser = (login = "reporter", type = "User") => ({ login, id: login.length, type });

/** An issue as the REST API gives it. `labels` are names. */
export function gitHubIssue(number, { repository = "acme/widgets", labels = [], isPull = false, ...fields } = {}) {
  const api = `https://api.github.com/repos/${repository}`;
  const page = `https://github.com/${repository}/${isPull ? "pull" : "issues"}/${number}`;
  return {
    url: `${api}/issues/${number}`,
    repository_url: api,
    comments_url: `${api}/issues/${number}/comments`,
    events_url: `${api}/issues/${number}/events`,
    html_url: page,
    id: 900_000_000 + number,
    node_id: `I_${number}`,
    number,
    title: `Export fails on sheet ${number}`,
    user: gitHubUser(),
    labels: labels.map((name, index) => ({ id: 7000 + index, name, color: "ededed", default: false })),
    state: "open",
    locked: false,
    assignees: [],
    milestone: null,
    comments: 0,
    created_at: "2024-03-01T10:00:00Z",
    updated_at: "2024-03-02T10:00:00Z",
    closed_at: null,
    author_association: "NONE",
    ...(isPull && { pull_request: { url: `${api}/pulls/${number}`, html_url: page } }),
    body: null,
    ...fields,
  };
}

/** An item of `/issues/events`. */
export function renamedEvent(issue, from, to, fields = {}) {
  const event = { id: 4_000_000_000 + issue.number, actor: gitHubUser("maintainer"), event: "renamed" };
  return { ...event, commit_id: null, created_at: "2024-03-02T10:00:00Z", rename: { from, to }, issue, ...fields };
}

/** The page of `items` that a request asks for. As on a large repository, only the Link header leads to the next. */
export function gitHubPage(items, { url, query }) {
  if (query.page > 1 && !query.after)
    return reply(422, { message: "Pagination with the page parameter is not supported" });
  const start = Number(query.after ?? 0);
  const end = start + Math.min(100, Number(query.per_page ?? 30));
  const next = new URL(url);
  next.searchParams.set("after", end);
  const links = [
    start > 0 && `<${url.origin}${url.pathname}>; rel="prev"`,
    end < items.length && `<${next}>; rel="next"`,
  ];
  return reply(200, items.slice(start, end), { link: links.filter(Boolean).join(", ") });
}

export const gitHubFailures = {
  /** The hourly limit, which ends in so many seconds. */
  primaryLimit: (seconds = 0) =>
    reply(
      403,
      { message: "API rate limit exceeded" },
      { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(Math.floor(Date.now() / 1000) + seconds) },
    ),
  secondaryLimit: (headers = { "retry-after": "0" }) =>
    reply(403, { message: "You have exceeded a secondary rate limit." }, headers),
  forbidden: reply(403, { message: "Resource not accessible by integration" }, { "x-ratelimit-remaining": "999" }),
  badCredentials: reply(401, { message: "Bad credentials" }),
};
