import type { Command } from "commander";
import { RetitleError } from "../core/errors.js";
import type { ApplyOptions, Result } from "../node/github/apply.js";
import { wholeNumber } from "./arguments.js";
import { printable, printJson, printLine, styled } from "./terminal.js";

const labels: Record<Result["outcome"], string> = {
  "would-rename": "would be renamed",
  renamed: "renamed",
  "already-renamed": "already renamed",
  changed: "skipped, as the title has changed since the audit",
  "changed-back": "skipped, as somebody has undone this title before",
  elsewhere: "skipped, as it is no issue of this GitHub server",
  failed: "failed",
};

export function addApplyCommand(program: Command): void {
  program
    .command("apply")
    .description("send a worklist's accepted titles to GitHub; without --yes, only show what would change")
    .argument("<export>", "accepted-pairs.jsonl or choices.jsonl, as the worklist's page exports them")
    .option("-y, --yes", "go ahead, with the token in GITHUB_TOKEN or GH_TOKEN")
    .option("--api-url <url>", "the API's address (default: GITHUB_API_URL, or else github.com's)")
    .option("--pause <seconds>", "between two renames, as GitHub asks", wholeNumber(0, 3600), 1)
    .option("--json", "print one JSON object for each accepted title")
    .action(run);
}

async function run(path: string, flags: ApplyOptions & { json?: true }): Promise<void> {
  const { applyTitles } = await import("../node/github/apply.js");
  const counts = new Map<Result["outcome"], number>();
  for await (const result of applyTitles(path, flags)) {
    const { link = "(no link)", title, edited, outcome, current, error } = result;
    counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
    const lines = [
      styled("bold", printable(`${link}: ${labels[outcome]}`)),
      ...Object.entries({ from: title, to: edited, now: current, error }).flatMap(([name, text]) =>
        text === undefined ? [] : `  ${name.padEnd(5)} ${printable(text)}`,
      ),
    ];
    await (flags.json ? printJson(result) : printLine(lines.join("\n")));
  }
  if (!flags.json) await printLine(["", ...[...counts].map(([kind, count]) => `${count} ${labels[kind]}`)].join("\n"));
  if (counts.has("would-rename")) console.error("Nothing was changed. Add --yes to go ahead.");
  if (counts.has("failed")) throw new RetitleError(`${counts.get("failed")} of the titles could not be applied`);
  if (counts.size === 1 && counts.has("elsewhere"))
    throw new RetitleError("no link is of an issue on this GitHub server; for another, give its API in --api-url");
}
