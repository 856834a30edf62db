import { once } from "node:events";
import { styleText } from "node:util";

const styles = { bold: ["bold"], dim: ["dim"], removed: ["strikethrough", "red"], added: ["green"] } as const;

export function usesColour(): boolean {
  const { FORCE_COLOR, NO_COLOR, TERM } = process.env;
  if (FORCE_COLOR) return FORCE_COLOR !== "0";
  return Boolean(process.stdout.isTTY) && !NO_COLOR && TERM !== "dumb";
}

export function styled(style: keyof typeof styles, text: string): string {
  return usesColour() && text ? styleText([...styles[style]], text, { validateStream: false }) : text;
}

/** Control characters and direction overrides as escapes, so that a user's text cannot drive the terminal. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Waits for a slow reader, so that output never piles up in memory. */
export async function printLine(text: string): Promise<void> {
  if (!process.stdout.write(`${text}\n`)) await once(process.stdout, "drain");
}

/** The escapes of `printable` are valid JSON as well. */
export function printJson(value: unknown): Promise<void> {
  return printLine(printable(JSON.stringify(value)));
}

/** What the process exits with after an error. A command that gives 1 a meaning of its own sets another. */
export const failure = { exitCode: 1 };

export function printError(message: string): void {
  console.error(`retitle: ${message.split("\n").map(printable).join("\n")}`);
  process.exitCode = failure.exitCode;
}
