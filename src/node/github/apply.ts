import { setTimeout } from "node:timers/promises";
import { RetitleError } from "../../core/errors.js";
import { ServiceError } from "../network/refusal.js";
import { type AcceptedTitle, readAcceptedTitles } from "./accepted-titles.js";
import { GitHubClient } from "./client.js";
import { RemoteIssue } from "./issue.js";

export interface ApplyOptions {
  apiUrl?: string | undefined;
  /** Without it, nothing is written. */
  yes?: boolean | undefined;
  /** Seconds between two renames. */
  pause: number;
}

export interface Result {
  outcome: "would-rename" | "renamed" | "already-renamed" | "changed" | "changed-back" | "elsewhere" | "failed";
  /** The title that stands in the way. */
  current?: string;
  error?: string;
}

/** Sends each accepted title. GitHub itself is the record of what is done, so a killed run is simply repeated. */
export async function* applyTitles(path: string, options: ApplyOptions): AsyncGenerator<AcceptedTitle & Result> {
  const rows = await readAcceptedTitles(path);
  const client = new GitHubClient({ apiUrl: options.apiUrl });
  if (options.yes && !client.hasToken)
    throw new RetitleError("renaming needs a token in GITHUB_TOKEN or GH_TOKEN, as from: gh auth token");
  let pauseMs = 0;
  for (const row of rows) {
    await setTimeout(pauseMs);
    const result = await applyTitle(row, client, options).catch((error): Result => {
      // A bad token, a spent quota or an outage would fail every later row too.
      if (!(error instanceof ServiceError) || error.kind !== "final" || (error.status ?? 401) === 401) throw error;
      return { outcome: "failed", error: error.message };
    });
    pauseMs = result.outcome === "renamed" ? 1000 * options.pause : 0;
    yield { ...row, ...result };
  }
}

const issueLink = /^https?:\/\/(?:www\.)?([^/@]+)\/([\w-]+\/(?!\.\.?\/)[\w.-]+)\/issues\/(\d{1,15})\/?(?:[?#]|$)/i;

async function applyTitle(row: AcceptedTitle, client: GitHubClient, { yes }: ApplyOptions): Promise<Result> {
  const { link = "", title, edited } = row;
  const [, host = "", repository = "", number] = issueLink.exec(link) ?? [];
  // A link only names an issue. Requests go to the user's API, which must not learn of another server's repositories.
  const site = host.toLowerCase();
  if (site !== "github.com" && ![site, `api.${site}`].includes(new URL(client.apiUrl).host))
    return { outcome: "elsewhere" };
  const remote = new RemoteIssue(client, repository, Number(number));
  const issue = await remote.read();
  // Another server may have a repository of the same name.
  if (new URL(issue.html_url).host !== site) return { outcome: "elsewhere" };
  const current = issue.title.trim();
  if (current === edited) return { outcome: "already-renamed" };
  if (current !== title.trim()) return { outcome: "changed", current };
  if ((await remote.renames()).some(({ from }) => from === edited)) return { outcome: "changed-back" };
  if (!yes) return { outcome: "would-rename" };
  return { outcome: (await remote.rename({ from: issue.title, to: edited })) ? "renamed" : "changed" };
}
