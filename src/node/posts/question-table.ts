import { basename, dirname, resolve } from "node:path";
import { RetitleError } from "../../core/errors.js";
import { splitTags } from "../../core/question.js";
import { languageOf } from "../../core/text/language.js";
import { csvRows, type Row } from "../files/rows.js";
import { readText } from "../files/text.js";
import { withoutFormulaGuard } from "./authors-csv.js";
import { type Columns, type FieldOf, fieldFinder, plainName } from "./columns.js";

const linesSearched = 20;

/** The rows of a CSV file of questions, as objects with the fields of our JSON Lines. */
export async function* questionTable(
  path: string,
  tags?: string[],
  mapped: Columns = {},
): AsyncGenerator<Row<unknown>> {
  const fieldOf = fieldFinder(mapped);
  const { text, delimiter, line } = await fromHeader(path, fieldOf, mapped.title);
  let columns: string[] | undefined;
  let defaults = {};
  for await (const row of csvRows(text, delimiter, { firstLine: line })) {
    if ("error" in row) yield row;
    else if (!columns) {
      columns = row.value;
      checkColumns(path, columns.map(fieldOf), mapped);
      if (columns.map(plainName).includes("originaltitle")) defaults = authorsDefaults(path, tags);
    } else if (row.value.some((cell) => cell.trim()))
      yield toFields(row.line, row.value, columns.map(fieldOf), defaults);
  }
}

function checkColumns(path: string, fields: (string | undefined)[], mapped: Columns): void {
  const absent = Object.keys(mapped).find((field) => !fields.includes(field));
  if (absent) throw new RetitleError(`${path} has no column "${mapped[absent]}", which --columns names`);
  // An export may give the scores of a question and of its answer, and a score only guides training's choice of posts.
  const repeated = fields.find((field, index) => field && field !== "score" && fields.indexOf(field) !== index);
  if (repeated) throw new RetitleError(`${path} has two columns for "${repeated}"; remove or rename one`);
}

function authorsDefaults(path: string, tags?: string[]): object {
  const folder = basename(dirname(resolve(path)));
  return { bodyFormat: "flattened", tags: tags ?? (languageOf([folder]) ? [folder] : undefined) };
}

function toFields(line: number, cells: string[], columns: (string | undefined)[], defaults: object): Row<unknown> {
  if (cells.slice(columns.length).some((cell) => cell.trim())) {
    const counts = `${cells.length} cells under a header of ${columns.length}`;
    return { line, error: `${counts}; put text that holds the separator in quotation marks` };
  }
  const value: Record<string, unknown> = { ...defaults };
  for (const [index, field] of columns.entries()) {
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
async function fromHeader(
  path: string,
  fieldOf: FieldOf,
  titleColumn: string | undefined,
): Promise<{ text: AsyncIterable<string>; delimiter: string; line: number }> {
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
  const names = titleColumn ? `"${titleColumn}"` : '"title" or "originalTitle"';
  throw new RetitleError(
    `${path} has no header with a ${names} column in its first ${linesSearched} lines; --columns title=NAME names another`,
  );
}
