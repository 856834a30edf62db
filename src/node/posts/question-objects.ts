import * as v from "valibot";
import { RetitleError } from "../../core/errors.js";
import { jsonRows } from "../files/json-rows.js";
import type { Row } from "../files/rows.js";
import { displayName, type OpenedText } from "../files/text.js";
import { apiQuestionSchema } from "./api-question.js";
import { type Columns, fieldFinder } from "./columns.js";

/** So many rows wait for a key that `--columns` names, so that a misspelt one is refused before any is answered. */
const rowsHeldAtMost = 1000;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The objects of a JSON file of questions, with the fields of our JSON Lines. */
export async function* questionObjects(file: OpenedText, columns: Columns = {}): AsyncGenerator<Row<unknown>> {
  const fieldOf = fieldFinder(columns);
  const unseen = new Set(Object.keys(columns));
  const held: Row<unknown>[] = [];
  let count = 0;
  for await (const row of withPagesOpened(jsonRows(file))) {
    if ("error" in row || !isRecord(row.value)) held.push(row);
    else {
      const entries = Object.entries(row.value);
      const renamed = entries.flatMap(([key, value]) => {
        const field = fieldOf(key);
        return field ? [[field, value] as const] : [];
      });
      for (const [field] of renamed) unseen.delete(field);
      const exact = entries.filter(([key]) => !(key in columns));
      held.push({ line: row.line, value: Object.fromEntries([...renamed, ...exact]) });
    }
    // A program on the other end of a pipe may be waiting for its answer.
    if (unseen.size === 0 || ++count > rowsHeldAtMost || file.path === "-") yield* held.splice(0);
  }
  const [absent] = unseen;
  if (absent)
    throw new RetitleError(`${displayName(file.path)} has no key "${columns[absent]}", which --columns names`);
}

/** A saved reply of the Stack Exchange API stands for its items. */
async function* withPagesOpened(rows: AsyncIterable<Row<unknown>>): AsyncGenerator<Row<unknown>> {
  for await (const row of rows) {
    const value = "value" in row && isRecord(row.value) ? row.value : undefined;
    if (!value) yield row;
    else
      for (const item of Array.isArray(value.items) && !("title" in value) ? value.items : [value]) {
        // One that has been made into a pair is no longer as the API gave it.
        const isRaw = isRecord(item) && "question_id" in item && "creation_date" in item && !("edited" in item);
        const parsed = isRaw ? v.safeParse(apiQuestionSchema, item) : undefined;
        yield { line: row.line, value: parsed?.success ? { ...item, ...parsed.output } : item };
      }
  }
}
