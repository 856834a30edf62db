import { type Command, InvalidArgumentError, Option } from "commander";
import { RetitleError } from "../core/errors.js";
import { maxSuggestions } from "../core/options.js";
import type { AuditOptions } from "../node/audit/audit.js";
import { hostOf } from "../node/audit/edit-link.js";
import { columnsOption, keepVariantsOption, tagsOption, wholeNumber, withSuggesterOptions } from "./arguments.js";
import { policyNote } from "./show-answer.js";
import { printable, printError, printJson, printLine } from "./terminal.js";

type Flags = Omit<AuditOptions, "onBadRow"> & { json?: true };

/** The 25 pages that the API gives without a key. */
const defaultLimit = 2500;

export function addAuditCommand(program: Command): void {
  const command = program
    .command("audit")
    .description("rank a site's questions by how much their titles need an edit")
    .argument("[source]", "a dump, or a CSV or JSON Lines export; leave it out to read --site through the API")
    .requiredOption("--out <file>", "the worklist: .html, .csv or .jsonl")
    .option("--site <name>", "such as stackoverflow or beer; with a source, it only makes the edit links", siteName)
    .addOption(tagsOption("keep questions that have one of these tags"))
    .addOption(columnsOption())
    .option("--limit <n>", "from the API, the newest questions to take for each tag", wholeNumber(1, 1e6), defaultLimit)
    .addOption(new Option("--key <text>", "an API key, for a larger quota and more pages").env("STACK_EXCHANGE_KEY"))
    .option("--api-url <url>", "the API's address", "https://api.stackexchange.com/2.3")
    .option("-n, --count <n>", "suggestions at most for each question", wholeNumber(1, maxSuggestions), 3)
    .addOption(keepVariantsOption())
    .option("--json", "print the summary as JSON");
  withSuggesterOptions(command).action(run);
}

function siteName(text: string): string {
  const name = text.replace(/^https?:\/\/|\/$/g, "");
  if (hostOf(name)) return name;
  throw new InvalidArgumentError("Give a name such as stackoverflow, beer or beer.stackexchange.com.");
}

async function run(source: string | undefined, flags: Flags, command: Command): Promise<void> {
  if (source === undefined && flags.site === undefined)
    throw new RetitleError("give a dump or an export, or --site for the API");
  if (source !== undefined && command.getOptionValueSource("limit") === "cli")
    throw new RetitleError("--limit is for the API; a dump or an export is read whole");
  const { audit } = await import("../node/audit/audit.js");
  const tags = flags.tags?.length ? flags.tags : undefined;
  const summary = await audit(source, { ...flags, tags, onBadRow: ({ message }) => printError(message) });
  const { questions, needingEdit, badRows, isCutShort } = summary;
  await (flags.json
    ? printJson(summary)
    : printLine(`Wrote ${printable(flags.out)}: ${needingEdit} of ${questions} titles are worth editing.`));
  if (isCutShort) console.error(`The site has more questions than these, its newest. --limit takes more.`);
  if (!flags.rulesOnly && !flags.json) console.error(policyNote);
  if (badRows > 0)
    throw new RetitleError(`${badRows} of ${questions + badRows} rows could not be read, and are not in the worklist`);
}
