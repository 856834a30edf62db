import type { Command } from "commander";
import type { ActionOptions } from "../node/github/action.js";
import { withSuggesterOptions } from "./arguments.js";
import { printLine } from "./terminal.js";

export function addActionCommand(program: Command): void {
  const command = program
    .command("action")
    .description("in a GitHub workflow, comment on the event's issue while its title is weak")
    .option("--rename", "replace the weak title that an issue was opened with");
  withSuggesterOptions(command).action(async (flags: ActionOptions) => {
    const { runAction } = await import("../node/github/action.js");
    await printLine(await runAction(flags));
  });
}
