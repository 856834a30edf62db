import { RetitleError } from "../../core/errors.js";
import { displayName, maxRowCharacters } from "./text.js";

/** What a file holds at a line, or why that cannot be read. */
export type Row<Value> = { line: number; value: Value } | { line: number; error: string };

export function faultAt(path: string, line: number, message: string): RetitleError {
  return new RetitleError(`${displayName(path)}, line ${line}: ${message}`);
}

export const rowTooLong = `the row is over the limit of ${maxRowCharacters / 1e6} million characters`;

export function lineBreaksIn(text: string): number {
  return text.match(/\r\n?|\n/g)?.length ?? 0;
}
