import { type Command, Option } from "commander";
import { RetitleError } from "../core/errors.js";
import { maxSuggestions } from "../core/options.js";
import { type BodyFormat, bodyFormats, inputLimits, parseQuestion, type Question } from "../core/question.js";
import { displayName, readLimitedText } from "../node/files/text.js";
import type { Columns } from "../node/posts/columns.js";
import { openSuggester, type SuggesterOptions } from "../node/suggester.js";
import { columnsOption, keepVariantsOption, tagsOption, wholeNumber, withSuggesterOptions } from "./arguments.js";
import { policyNote, showAnswer } from "./show-answer.js";
import { printError, printJson, printLine, styled } from "./terminal.js";

interface Flags extends SuggesterOptions {
  columns?: Columns;
  body?: string;
  bodyFile?: string;
  bodyFormat?: BodyFormat;
  tags?: string[];
  input?: string;
  count: number;
  json?: true;
  keepVariants?: true;
  rewrite?: true;
}

export function addSuggestCommand(program: Command): void {
  const command = program
    .command("suggest")
    .description("suggest better titles for a question, or for each row of a file")
    .argument("[title]", "the title, in quotes")
    .addOption(new Option("--body <text>", "the question's body").conflicts("bodyFile"))
    .option("--body-file <file>", "a file with the body; - is standard input")
    .addOption(new Option("--body-format <format>", "markdown, or html for a .html file").choices(bodyFormats))
    .addOption(tagsOption("the question's tags; with --input, for the rows that have none"))
    .addOption(
      new Option(
        "--input <file>",
        "a CSV or JSON Lines file of questions; - is JSON Lines on standard input",
      ).conflicts(["body", "bodyFile", "bodyFormat"]),
    )
    .addOption(columnsOption())
    .option("-n, --count <n>", "suggestions at most", wholeNumber(1, maxSuggestions), 5)
    .option("--rewrite", "lead with titles from the body, whatever the verdict; the title may be left out")
    .option("--json", "print one JSON object a line")
    .addOption(keepVariantsOption());
  withSuggesterOptions(command).action(run);
}

async function run(title: string | undefined, flags: Flags): Promise<void> {
  if (flags.input !== undefined && title !== undefined) throw new RetitleError("give a title or --input, not both");
  const questions = flags.input === undefined ? [await questionFromFlags(title, flags)] : goodRows(flags.input, flags);
  const suggester = await openSuggester(flags);
  let separator = "";
  let showedModel = false;
  for await (const answer of suggester.suggestAll(questions, flags)) {
    await (flags.json ? printJson(answer) : printLine(separator + showAnswer(answer)));
    separator = `\n${styled("dim", "---")}\n`;
    showedModel ||= answer.suggestions.some(({ source }) => source === "model");
  }
  if (showedModel && !flags.json) console.error(`\n${policyNote}`);
}

async function questionFromFlags(title: string | undefined, flags: Flags): Promise<Question> {
  const { body, bodyFile, tags } = flags;
  if (title === undefined && body === undefined && bodyFile === undefined) {
    throw new RetitleError('give a title or --input, as in: retitle suggest "python how to merge dicts" --tags python');
  }
  return parseQuestion({
    title: title ?? "",
    body: bodyFile === undefined ? body : await readLimitedText(bodyFile, inputLimits.bodyBytes),
    bodyFormat: flags.bodyFormat ?? (/\.html?$/i.test(bodyFile ?? "") ? "html" : "markdown"),
    tags,
  });
}

async function* goodRows(path: string, { tags, columns }: Flags): AsyncGenerator<Question> {
  const { readQuestions } = await import("../node/posts/questions.js");
  let rows = 0;
  let bad = 0;
  for await (const row of readQuestions(path, tags, columns)) {
    rows += 1;
    if ("value" in row) yield row.value;
    else {
      bad += 1;
      printError(`${displayName(path)}, line ${row.line}: ${row.error}`);
    }
  }
  if (rows === 0) throw new RetitleError(`${displayName(path)} holds no questions`);
  if (bad > 0) throw new RetitleError(`${bad} of ${rows} rows could not be read`);
}
