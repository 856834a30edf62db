import { gitHubFailures, gitHubPage, gitHubUser, noGitHubEnv, renamedEvent } from "./github.js";
import { mockService, reply } from "./mock-service.js";

export const token = "ghs_aTokenOfTheTests";
export const actionsBot = gitHubUser("github-actions[bot]", "Bot");

/** The issues of acme/widgets on a mock that keeps what is written to it, as `self`. */
export async function mockTracker(issues, self = actionsBot) {
  const [comments, events] = [[], []];
  let lastId = 0;
  const comment = (body, user = gitHubUser()) => comments[comments.push({ id: ++lastId, body, user }) - 1];
  const rename = (issue, title, actor = gitHubUser()) => {
    events.push(renamedEvent(issue, issue.title, title, { id: ++lastId, actor }));
    return Object.assign(issue, { title });
  };
  const within = (items, key, handle) => (request) => {
    const item = items.find((one) => one[key] === Number(request.params[key]));
    if (request.method !== "GET" && request.headers.authorization !== `Bearer ${token}`)
      return gitHubFailures.badCredentials;
    return item ? handle(item, request) : reply(404, { message: "Not Found" });
  };
  const ofIssue = (handle) => within(issues, "number", handle);
  const ofComment = (handle) => within(comments, "id", handle);
  const base = "/repos/acme/widgets/issues";
  const service = await mockService({
    "GET /user": () => (self.type === "Bot" ? gitHubFailures.forbidden : self),
    [`GET ${base}`]: (request) => gitHubPage(issues, request),
    [`GET ${base}/:number`]: ofIssue((issue) => issue),
    [`PATCH ${base}/:number`]: ofIssue((issue, { body }) => rename(issue, body.title, self)),
    [`GET ${base}/:number/events`]: ofIssue((issue, request) =>
      gitHubPage([{ event: "labeled" }, ...events.filter((event) => event.issue === issue)], request),
    ),
    [`GET ${base}/:number/comments`]: ofIssue((_, request) => gitHubPage(comments, request)),
    [`POST ${base}/:number/comments`]: ofIssue((_, { body }) => reply(201, comment(body.body, self))),
    [`PATCH ${base}/comments/:id`]: ofComment((found, { body }) => Object.assign(found, body)),
    [`DELETE ${base}/comments/:id`]: ofComment((found) => void comments.splice(comments.indexOf(found), 1)),
  });
  const env = { ...noGitHubEnv, GITHUB_TOKEN: token, GITHUB_API_URL: service.url };
  const writes = () => service.requests.filter(({ method }) => method !== "GET").map(({ method }) => method);
  return { ...service, comments, comment, rename, env, writes };
}

export const isA = (method) => (request) => request.method === method;
