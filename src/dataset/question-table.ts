import { basename, dirname, resolve } from "node:path";
import { RetitleError } from "../core/errors.js";
import { splitTags } from "../core/question.js";
import { languageOf } from "../core/text/language.js";
import { csvRows, type Row } from "../files/rows.js";
import { readText } from "../files/text.js";
import { withoutFormulaGuard } from "./authors-csv.js";

const fieldByColumn = new Map([
  ["title", "title"],
  ["originaltitle", "title"],
  ["body", "body"],
  ["bodyformat", "bodyFormat"],
  ["tags", "tags"],
  ["edited", "edited"],
  ["reformulatedtitle", "edited"],
  ["id", "id"],
  ["site", "site"],
]);

const linesSearched = 20;

/** A column's or key's name without the case, quotes and spacing that exports vary in. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[\s"_-]/g, "");
}

export function fieldOf(name: string): string | undefined {
  return fieldByColumn.get(plainName(name));
}

/** The rows of a CSV file of questions, as objects with the fields of our JSON Lines. */
export async function* questionTable(path: string, tags?: string[]): AsyncGenerator<Row<unknown>> {
  const { text, delimiter, line } = await fromHeader(path);
  let columns: string[] | undefined;
  let defaults = {};
  for await (const row of csvRows(text, delimiter, { firstLine: line })) {
    if ("error" in row) yield row;
    else if (!columns) {
      columns = row.value;
      checkColumns(path, columns);
      if (columns.map(plainName).includes("originaltitle")) defaults = authorsDefaults(path, tags);
    } else if (row.value.some((cell) => cell.trim())) yield toFields(row.line, row.value, columns, defaults);
  }
}

function checkColumns(path: string, columns: string[]): void {
  const fields = columns.map(fieldOf).filter(Boolean);
  const repeated = fields.find((field, index) => fields.indexOf(field) !== index);
  if (repeated) throw new RetitleError(`${path} has two columns for "${repeated}"; remove or rename one`);
}

function authorsDefaults(path: string, tags?: string[]): object {
  const folder = basename(dirname(resolve(path)));
  return { bodyFormat: "flattened", tags: tags ?? (languageOf([folder]) ? [folder] : undefined) };
}

function toFields(line: number, cells: string[], columns: string[], defaults: object): Row<unknown> {
  if (cells.slice(columns.length).some((cell) => cell.trim())) {
    const counts = `${cells.length} cells under a header of ${columns.length}`;
    return { line, error: `${counts}; put text that holds the separator in quotation marks` };
  }
  const value: Record<string, unknown> = { ...defaults };
  for (const [index, column] of columns.entries()) {
    const field = fieldOf(column);
    const cell = cells[index];
    if (!field || cell === undefined || (field !== "title" && !cell.trim())) continue;
    value[field] =
      field === "tags"
        ? splitTags(cell)
        : field === "bodyFormat"
          ? cell.trim().toLowerCase()
          : withoutFormulaGuard(cell);
  }
  return { line, value };
}

/** The file from its header on. The header is the first line with a title column, and shows the separator. */
async function fromHeader(path: string): Promise<{ text: AsyncIterable<string>; delimiter: string; line: number }> {
  const chunks = readText(path);
  const first = await chunks.next();
  const lines = (first.done ? "" : first.value).split(/(?<=\n|\r(?!\n))/);
  for (const [index, header] of lines.slice(0, linesSearched).entries()) {
    const delimiter = [",", ";", "\t", "|"].find((mark) => header.split(mark).map(fieldOf).includes("title"));
    if (!delimiter) continue;
    const text = async function* (): AsyncGenerator<string> {
      yield lines.slice(index).join("");
      yield* chunks;
    };
    return { text: text(), delimiter, line: index + 1 };
  }
  await chunks.return(undefined);
  throw new RetitleError(
    `${path} has no header with a "title" or "originalTitle" column in its first ${linesSearched} lines`,
  );
}
