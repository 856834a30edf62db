import * as v from "valibot";
import type { Answer } from "../../core/answer.js";
import { RetitleError } from "../../core/errors.js";
import { isWeak } from "../../core/explain/standing.js";
import type { Question } from "../../core/question.js";
import { readLimitedText } from "../files/text.js";
import { openSuggester, type Suggester, type SuggesterOptions } from "../suggester.js";
import { GitHubClient, parseRepository } from "./client.js";
import { commentText } from "./comment-text.js";
import { isBot, questionOf, RemoteIssue } from "./issue.js";
import { setOwnComment } from "./own-comment.js";

export interface ActionOptions extends SuggesterOptions {
  rename?: boolean | undefined;
}

/** The most that GitHub sends. */
const eventBytes = 25_000_000;

/** Does the Action's work, and says what that was. The words go into a workflow's log, so they hold none of the issue's. */
export async function runAction(options: ActionOptions): Promise<string> {
  const remote = await issueOfEvent();
  if (!remote) return "The event is not about an issue, so there is nothing to do.";
  // Runs wait in a queue and can be repeated days later, so the event's own title may be stale.
  const issue = await remote.read();
  if (issue.pull_request) return "This is a pull request, so it is left alone.";
  if (isBot(issue.user)) return "A bot opened this issue, so it is left alone.";

  const suggester = await openSuggester(options);
  const question = questionOf(issue);
  const answer = await suggester.suggest(question, { count: 3 });
  if (!isWeak(answer)) return `The title is specific enough. Comment: ${await setOwnComment(remote, undefined)}.`;
  if (issue.state !== "open" || issue.locked) return "The issue is closed or locked, so it is left alone.";

  // Only the title that the issue was opened with is replaced. Any later one is somebody's decision.
  const mayRename = options.rename && (await remote.renames()).length === 0;
  const to = mayRename ? await specificTitle(answer, question, suggester) : undefined;
  if (to === undefined) return `The title is weak. Comment: ${await setOwnComment(remote, commentText(answer))}.`;
  if (!(await remote.rename({ from: issue.title, to }))) return "The title has just changed, so it is left alone.";
  return `The title was weak, and is replaced. Comment: ${await setOwnComment(remote, undefined)}.`;
}

async function issueOfEvent(): Promise<RemoteIssue | undefined> {
  const { GITHUB_EVENT_PATH: path, GITHUB_REPOSITORY: repository } = process.env;
  if (!path || !repository)
    throw new RetitleError(
      "this command runs in a GitHub workflow, which sets GITHUB_EVENT_PATH and GITHUB_REPOSITORY",
    );
  const eventSchema = v.object({ issue: v.optional(v.object({ number: v.pipe(v.number(), v.safeInteger()) })) });
  const event = v.safeParse(v.pipe(v.string(), v.parseJson(), eventSchema), await readLimitedText(path, eventBytes));
  if (!event.success) throw new RetitleError(`${path} is not an event of GitHub's`);
  const client = new GitHubClient();
  if (!client.hasToken) throw new RetitleError("there is no token in GITHUB_TOKEN");
  const { issue } = event.output;
  return issue && new RemoteIssue(client, parseRepository(repository).name, issue.number);
}

/** The best rewrite that the next run would not find weak in its turn. */
async function specificTitle(answer: Answer, question: Question, suggester: Suggester): Promise<string | undefined> {
  for (const { title, type } of answer.suggestions)
    if (type === "rewrite" && !isWeak(await suggester.suggest({ ...question, title }))) return title;
  return undefined;
}
