import * as v from "valibot";
import { RetitleError } from "../core/errors.js";
import { parseFields, parseQuestion, type Question, splitTags, titleSchema } from "../core/question.js";
import { jsonRows, type Row } from "../files/rows.js";
import { displayName } from "../files/text.js";
import { fieldOf, questionTable } from "./question-table.js";

export interface Pair extends Question {
  /** The title that the question ended with. */
  edited: string;
  id?: number | string | undefined;
  /** Ids are unique only within a site. */
  site?: string | undefined;
  byOwner?: boolean | undefined;
}

const pairSchema = v.object({
  edited: v.pipe(titleSchema, v.regex(/\S/, "is empty")),
  id: v.nullish(v.union([v.number(), v.string()], "must be a number or text")),
  site: v.nullish(v.string("must be text")),
  byOwner: v.nullish(v.boolean("must be true or false")),
});

/** Each row of a CSV or JSON Lines file in order, good or bad. `tags` serves the rows that have none. */
export function readQuestions(path: string, tags?: string[]): AsyncGenerator<Row<Question>> {
  return readRows(path, tags, parseQuestion);
}

/** The pairs of a file, untrimmed. A bad row is an error, because leaving it out would change a score or a model. */
export async function* streamPairs(path: string, tags?: string[]): AsyncGenerator<Pair> {
  for await (const row of readRows(path, tags, parsePair)) {
    if ("error" in row) throw new RetitleError(`${displayName(path)}, line ${row.line}: ${row.error}`);
    yield row.value;
  }
}

export async function readPairs(path: string, tags?: string[]): Promise<Pair[]> {
  const pairs: Pair[] = [];
  for await (const pair of streamPairs(path, tags)) pairs.push(pair);
  if (pairs.length === 0) throw new RetitleError(`${displayName(path)} holds no pairs`);
  return pairs;
}

function parsePair(fields: unknown): Pair {
  const question = parseQuestion(fields);
  const { edited, id, site, byOwner } = parseFields(pairSchema, fields);
  return { ...question, edited, id: id ?? undefined, site: site ?? undefined, byOwner: byOwner ?? undefined };
}

export function isJsonLines(path: string): boolean {
  return path === "-" || /\.(?:jsonl|ndjson|json)(?:\.gz)?$/i.test(path);
}

async function* readRows<Value>(
  path: string,
  tags: string[] | undefined,
  parse: (fields: unknown) => Value,
): AsyncGenerator<Row<Value>> {
  for await (const row of isJsonLines(path) ? jsonRows(path) : questionTable(path, tags)) {
    try {
      yield "error" in row ? row : { line: row.line, value: parse(withFieldNames(row.value, tags)) };
    } catch (error) {
      if (!(error instanceof RetitleError)) throw error;
      yield { line: row.line, error: error.message };
    }
  }
}

function withFieldNames(value: unknown, defaultTags: string[] | undefined): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const renamed = Object.fromEntries(Object.entries(value).map(([key, field]) => [fieldOf(key) ?? key, field]));
  const fields: Record<string, unknown> = { ...renamed, ...value };
  const tags = typeof fields.tags === "string" ? splitTags(fields.tags) : fields.tags;
  return { ...fields, tags: tags == null || (Array.isArray(tags) && tags.length === 0) ? defaultTags : tags };
}
