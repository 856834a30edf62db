import { pipeline, Readable } from "node:stream";
import { type CsvError, parse } from "csv-parse";
import { RetitleError } from "../../core/errors.js";
import { displayName, maxRowCharacters, readLines } from "./text.js";

/** What a file holds at a line, or why that cannot be read. */
export type Row<Value> = { line: number; value: Value } | { line: number; error: string };

export function faultAt(path: string, line: number, message: string): RetitleError {
  return new RetitleError(`${displayName(path)}, line ${line}: ${message}`);
}

const tooLong = `the row is over the limit of ${maxRowCharacters / 1e6} million characters`;

export async function* jsonRows(path: string): AsyncGenerator<Row<unknown>> {
  let line = 0;
  for await (const text of readLines(path)) {
    line += 1;
    if (text === undefined) yield { line, error: tooLong };
    else if (line === 1 && text.trimStart().startsWith("[")) {
      throw new RetitleError(`${displayName(path)} is a JSON array; write one object a line, as jq -c '.[]' does`);
    } else if (text.trim()) yield parseJsonRow(text, line);
  }
}

function parseJsonRow(text: string, line: number): Row<unknown> {
  try {
    return { line, value: JSON.parse(text) };
  } catch {
    return { line, error: "not valid JSON; each line must hold one whole object" };
  }
}

/** Every record, the blank ones too, with the line on which it starts. */
export async function* csvRows(
  text: AsyncIterable<string>,
  delimiter: string,
  { firstLine = 1, skipsLeadingSpace = false } = {},
): AsyncGenerator<Row<string[]>> {
  const parser = parse({
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: skipsLeadingSpace && delimiter !== "\t",
    max_record_size: maxRowCharacters,
    // A fault joins the records in the stream, where throwing would discard the good ones that wait before it.
    skip_records_with_error: true,
    on_skip: (fault) => void parser.push({ fault }),
  });
  pipeline(Readable.from(text), parser, () => {});
  let line = firstLine;
  for await (const record of parser as AsyncIterable<string[] | { fault: CsvError }>) {
    if (!Array.isArray(record)) {
      const cause = record.fault.code === "CSV_MAX_RECORD_SIZE" ? tooLong : "a quotation mark is never closed";
      yield { line, error: `${cause}, so the rest of the file cannot be read` };
      return;
    }
    yield { line, value: record };
    line += 1 + (record.join(",").match(/\r\n|\n|\r/g)?.length ?? 0);
  }
}
