import { basename, dirname, resolve } from "node:path";
import { RetitleError } from "../../core/errors.js";
import { splitTags } from "../../core/question.js";
import { languageOf } from "../../core/text/language.js";
import type { Row } from "../files/rows.js";
import { dialectOf, findHeader, type Header, headerLines, isBlank, mayBeList, tableRows } from "../files/table.js";
import type { OpenedText } from "../files/text.js";
import { withoutFormulaGuard } from "./authors-csv.js";
import { type Columns, fieldFinder, plainName } from "./columns.js";

/** The rows of a table or a list of questions, as objects with the fields of our JSON Lines. */
export async function* questionTable(
  file: OpenedText,
  tags?: string[],
  mapped: Columns = {},
): AsyncGenerator<Row<unknown>> {
  const fieldOf = fieldFinder(mapped);
  const header = findHeader(file, (name) => fieldOf(name) === "title") ?? (await listHeader(file, mapped));
  const fields = header.names.map(fieldOf);
  checkColumns(file.path, fields, mapped);
  // The authors' figures count a stray space at the end of a title, so in their files it must stay.
  const isAuthors = header.names.map(plainName).includes("originaltitle");
  const defaults = isAuthors ? authorsDefaults(file.path, tags) : {};
  for await (const row of tableRows(
    file,
    { ...header, textColumn: fields.indexOf("body") },
    { keepsSpaces: isAuthors },
  )) {
    if ("error" in row) yield row;
    else if (!isBlank(row.value)) yield toFields(row.line, row.value, fields, defaults);
  }
}

/** A text file with no header is a title a line, unless its lines have columns. */
async function listHeader(file: OpenedText, mapped: Columns): Promise<Header> {
  const { separator } = await dialectOf(file);
  // In a sentence, a space follows a comma.
  const hasColumns =
    separator === "\t" || (separator && new RegExp(`^\\s*[^\\r\\n]*\\S[${separator}]\\S`).test(file.head));
  if (mayBeList(file) && !hasColumns && Object.keys(mapped).length === 0)
    return { names: ["title"], separator: undefined, width: 1, line: 0 };
  const names = mapped.title ? `"${mapped.title}"` : '"title" or "originalTitle"';
  throw new RetitleError(
    `${file.path} has no header with a ${names} column in its first ${headerLines} lines; --columns title=NAME names another`,
  );
}

function checkColumns(path: string, fields: (string | undefined)[], mapped: Columns): void {
  const absent = Object.keys(mapped).find((field) => !fields.includes(field));
  if (absent) throw new RetitleError(`${path} has no column "${mapped[absent]}", which --columns names`);
  // Exports have these for ends of their own, such as the scores of a question and of its answer.
  const mayRepeat = [undefined, "score", "kind", "platform"];
  const repeated = fields.find((field, index) => !mayRepeat.includes(field) && fields.indexOf(field) !== index);
  if (repeated) throw new RetitleError(`${path} has two columns for "${repeated}"; remove or rename one`);
}

function authorsDefaults(path: string, tags?: string[]): object {
  const folder = basename(dirname(resolve(path)));
  return { bodyFormat: "flattened", tags: tags ?? (languageOf([folder]) ? [folder] : undefined) };
}

function toFields(line: number, cells: string[], columns: (string | undefined)[], defaults: object): Row<unknown> {
  if (!isBlank(cells.slice(columns.length))) {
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
