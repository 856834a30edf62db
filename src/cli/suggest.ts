import type { Command } from "commander";
import { maxSuggestions } from "../core/options.js";
import { needsPolicyNotice } from "../core/policy.js";
import { keepVariantsOption, wholeNumber, withSuggesterOptions } from "./arguments.js";
import { answersFor, type QuestionFlags, withQuestionInput } from "./question-input.js";
import { policyNote, showAnswer } from "./show-answer.js";
import { printJson, printLine, styled } from "./terminal.js";

export function addSuggestCommand(program: Command): void {
  const command = withQuestionInput(program.command("suggest"))
    .description("suggest better titles for a question or an issue, or for each row of a file")
    .option("-n, --count <n>", "suggestions at most", wholeNumber(1, maxSuggestions), 5)
    .option("--rewrite", "lead with titles from the body, whatever the verdict; the title may be left out")
    .option("--json", "print one JSON object a line")
    .addOption(keepVariantsOption());
  withSuggesterOptions(command).action(run);
}

async function run(title: string | undefined, flags: QuestionFlags & { json?: true }, command: Command): Promise<void> {
  let separator = "";
  let needsNotice = false;
  try {
    for await (const { post, answer } of answersFor(title, flags, command)) {
      await (flags.json ? printJson(answer) : printLine(separator + showAnswer(answer)));
      separator = `\n${styled("dim", "---")}\n`;
      needsNotice ||= needsPolicyNotice(post, answer);
    }
  } finally {
    // The good rows of a file with a bad one were shown too.
    if (needsNotice && !flags.json) console.error(`\n${policyNote}`);
  }
}
