import { type Cell, type Dialect, mayBeUnquoted, recordAt, recordsIn } from "./records.js";
import type { Row } from "./rows.js";
import type { OpenedText } from "./text.js";

const separators = ["\t", ",", ";", "|"];
export const headerLines = 20;

export interface Header extends Dialect {
  names: string[];
  /** Its line in the file, from 1. */
  line: number;
}

export function mayBeList({ path }: OpenedText): boolean {
  return /\.txt(?:\.gz)?$/i.test(path);
}

/** The first line that `isKey` finds a column in. It also shows the separator. */
export function findHeader(file: OpenedText, isKey: (name: string) => boolean): Header | undefined {
  // A sentence in a list may well have the key between two commas.
  const isSentence = (text: string, at: number): boolean => mayBeList(file) && at > 0 && /[,;|] /.test(text);
  const lines = file.head.split(/\r\n?|\n/, headerLines).map((text, at) => (isSentence(text, at) ? "" : text));
  const found = lines.flatMap((text, at) =>
    [undefined, ...separators].flatMap((separator) => {
      const record = recordAt(text, 0, { separator, width: 1 }, true);
      const cells = typeof record === "object" && "value" in record ? record.value : [];
      const [names, isQuoted] = [cells.map((cell) => cell.text.trim()), cells.some((cell) => cell.isQuoted)];
      return names.some(isKey) ? [{ names, separator, width: names.length, isQuoted, line: at + 1 }] : [];
    }),
  );
  // A caption of one word may stand above the real header.
  return found.find(({ names }) => names.filter(Boolean).length > 1) ?? found[0];
}

/** For a file with no header: the separator that splits most of its first rows, if any does. */
export async function dialectOf({ head }: OpenedText): Promise<Dialect> {
  for (const separator of separators) {
    const widths: number[] = [];
    for await (const row of recordsIn([head], { separator, width: 0 }))
      if ("value" in row && !isBlank(row.value.map(({ text }) => text))) widths.push(row.value.length);
    const split = widths.filter((width) => width > 1);
    if (split.length > widths.length / 2) return { separator, width: split[0]! };
  }
  return { separator: undefined, width: 1 };
}

export function isBlank(cells: readonly string[]): boolean {
  return cells.every((cell) => !cell.trim());
}

/**
 * The one reader of tables: the rows below the header, or all of a file that has none, with the blank ones.
 * Spaces around a cell's text are layout, unless `keepsSpaces` and the first row does not use them so.
 */
export async function* tableRows(
  { chunks }: OpenedText,
  dialect: Dialect | Header,
  { keepsSpaces = false } = {},
): AsyncGenerator<Row<string[]>> {
  const skipped = "line" in dialect ? dialect.line : 0;
  let isSpaced: boolean | undefined;
  // A writer that quotes cells leaves no quotation mark bare, so after one, a title's own marks are part of it.
  let isUnquoted = false;
  function textOf({ text, isQuoted }: Cell): string {
    isUnquoted ||= !isQuoted && mayBeUnquoted(dialect) && text.includes('"');
    if (isQuoted) return isUnquoted && !/[\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
    return keepsSpaces && !isSpaced ? text : text.trim();
  }
  for await (const row of recordsIn(afterLines(chunks, skipped), dialect, skipped + 1)) {
    if ("value" in row && row.value.at(-1)!.text) isSpaced ??= row.value.at(-1)!.text.startsWith(" ");
    yield "error" in row ? row : { line: row.line, value: row.value.map(textOf) };
  }
}

/** The first chunk holds those lines, as it is the head that the header was found in. */
async function* afterLines(chunks: AsyncIterable<string>, count: number): AsyncGenerator<string> {
  let skipped: RegExp | undefined = new RegExp(`^(?:[^\\r\\n]*(?:\\r\\n?|\\n|$)){${count}}`);
  for await (const chunk of chunks) {
    yield skipped ? chunk.replace(skipped, "") : chunk;
    skipped = undefined;
  }
}
