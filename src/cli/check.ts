import { type Command, InvalidArgumentError } from "commander";
import { type Finding, findingKinds } from "../core/answer.js";
import { splitTags } from "../core/question.js";
import { displayName } from "../node/files/text.js";
import { withSuggesterOptions } from "./arguments.js";
import { answersFor, type QuestionFlags, withQuestionInput } from "./question-input.js";
import { failure, printable, printJson, printLine, styled } from "./terminal.js";

type Flags = QuestionFlags & { ignore?: string[]; json?: true };

const exitCodes = { findings: 1, error: 2 };

export function addCheckCommand(program: Command): void {
  const command = withQuestionInput(program.command("check"))
    .description("print what is wrong with a title; exit with 0 for nothing, 1 for findings and 2 for an error")
    .option("--ignore <a,b>", "kinds of finding that do not count", kindsOfFinding)
    .option("--json", "print one JSON object a line, for good titles too")
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : exitCodes.error));
  withSuggesterOptions(command).action(run);
}

function kindsOfFinding(text: string, earlier: string[] = []): string[] {
  const kinds = splitTags(text);
  if (kinds.every((kind) => findingKinds.includes(kind as Finding["kind"]))) return [...earlier, ...kinds];
  throw new InvalidArgumentError(`The kinds are ${findingKinds.join(", ")}.`);
}

async function run(title: string | undefined, flags: Flags, command: Command): Promise<void> {
  failure.exitCode = exitCodes.error;
  for await (const { post, answer } of answersFor(title, flags, command)) {
    const { line, id, link } = post;
    const findings = answer.findings.filter(({ kind }) => !flags.ignore?.includes(kind));
    // Before the printing, at which a closed pipe ends the run. An error's code stands.
    if (findings.length > 0) process.exitCode ||= exitCodes.findings;
    if (flags.json) await printJson({ line, id, link, ...answer, findings });
    else if (findings.length > 0) {
      const place = flags.input === undefined ? "" : `${link ?? `${displayName(flags.input)}:${line}`}: `;
      await printLine(showFindings(place, answer.title, findings));
    }
  }
}

function showFindings(place: string, title: string, findings: readonly Finding[]): string {
  return [
    printable(place) + styled("bold", printable(title) || "(no title)"),
    ...findings.map(({ kind, message }) => `  ${kind}: ${printable(message)}`),
  ].join("\n");
}
