import type { IssueEvent } from "../../node/github/events-feed.js";
import { type Issue, isBot, questionOf } from "../../node/github/issue.js";
import type { Download } from "../../node/network/download.js";
import type { DatasetWriter } from "./write-dataset.js";

export interface IssueCounts {
  /** The issues that have an event. */
  questions: number;
  pullRequests: number;
  dropped: Record<"tags" | "renamedByBot" | "historyUnknown" | "titleNeverChanged", number>;
}

interface History {
  issue: Issue;
  /** Newest first. */
  renames: { from: string; to: string; actor: IssueEvent["actor"]; date: string }[];
}

/** As in a dump, each distinct earlier title is paired with the current one, so one that was undone is never a target. */
export async function addIssues(
  events: Download<IssueEvent>,
  site: string,
  labels: string[] | null,
  dataset: DatasetWriter,
): Promise<{ counts: IssueCounts; eventsSince: string | null }> {
  const { histories, oldest } = await historiesIn(events.items());
  const eventsSince = events.isCutShort ? oldest : null;
  const issues = histories.filter(({ issue }) => !issue.pull_request);
  const dropped = { tags: 0, renamedByBot: 0, historyUnknown: 0, titleNeverChanged: 0 };
  for (const { issue, renames } of issues) {
    const edited = issue.title.trim();
    const post = { id: issue.number, site, ...questionOf(issue), title: edited, asked: issue.created_at };
    const earlier = new Set(
      renames
        .toReversed()
        .map(({ from }) => from)
        .filter((title) => title && title !== edited),
    );
    const last = renames.find(({ to }) => to === edited);
    if (labels && !post.tags?.some((tag) => labels.includes(tag))) dropped.tags += 1;
    // A model must not learn from its own titles, which the Action sets as a bot.
    else if (isBot(last?.actor)) dropped.renamedByBot += 1;
    else if (last && earlier.size > 0) {
      const byOwner = Boolean(last.actor) && last.actor?.login === issue.user?.login;
      dataset.addPairs([...earlier].map((title) => ({ ...post, title, edited, date: last.date, byOwner })));
    } else if (earlier.size > 0 || (eventsSince && issue.created_at <= eventsSince)) dropped.historyUnknown += 1;
    else {
      dropped.titleNeverChanged += 1;
      dataset.addPost(post);
    }
  }
  return { counts: { questions: issues.length, pullRequests: histories.length - issues.length, dropped }, eventsSince };
}

/** In the order of the issues' numbers. */
async function historiesIn(events: AsyncIterable<IssueEvent>): Promise<{ histories: History[]; oldest: string }> {
  const histories = new Map<number, History>();
  let oldest = "";
  for await (const { issue, rename, actor, created_at: date } of events) {
    oldest = date;
    if (!issue) continue;
    // A later page may have been fetched after a rename whose event is in none, so the first copy of the issue counts.
    const history = histories.get(issue.number) ?? { issue, renames: [] };
    histories.set(issue.number, history);
    if (rename) history.renames.push({ from: rename.from.trim(), to: rename.to.trim(), actor, date });
  }
  return { histories: [...histories.values()].sort((a, b) => a.issue.number - b.issue.number), oldest };
}
