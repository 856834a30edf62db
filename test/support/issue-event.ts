import { gitHubIssue } from "./github.js";
import { mockTracker } from "./github-tracker.js";

/** An issue with a weak title, and the event of its opening, which never learns of later changes. */
export async function openedIssue(file, fields, self?) {
  const issue = gitHubIssue(7, { title: "[Bug]: It crashes", ...fields });
  const tracker = await mockTracker([issue], self);
  const event = file("event.json", JSON.stringify({ action: "opened", issue }));
  return { ...tracker, issue, env: { ...tracker.env, GITHUB_EVENT_PATH: event, GITHUB_REPOSITORY: "acme/widgets" } };
}
