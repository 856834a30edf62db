import * as v from "valibot";
import { newerFormat } from "../../../core/format-version.js";
import { titleSchema } from "../../../core/question.js";
import { jsonLines, writeAtomically } from "../../../node/files/atomic.js";
import { csvRows, faultAt, jsonRows, type Row } from "../../../node/files/rows.js";
import { readText } from "../../../node/files/text.js";
import { isJsonLines, type Pair } from "../../../node/posts/questions.js";
import type { Prediction, SystemOutput } from "./system.js";

const formatVersion = 1;

const probability = v.nullish(v.pipe(v.number(), v.minValue(0), v.maxValue(1)));
const lineSchema = v.object({
  formatVersion: v.optional(v.number()),
  settings: v.optional(v.string()),
  title: v.optional(v.string()),
  suggestions: v.array(v.union([titleSchema, v.object({ title: titleSchema })])),
  editProbability: probability,
  finalEditProbability: probability,
});

/** A prediction with what its file says about it. */
export interface StoredPrediction extends Prediction {
  line: number;
  title?: string | undefined;
  settings?: string | undefined;
}

/** Our JSON Lines, which `suggest --json` prints too, or the authors' CSV: no header, and a column for each rank. */
export function readPredictions(path: string): Promise<StoredPrediction[]> {
  return isJsonLines(path) ? fromJsonLines(path) : fromCsv(path);
}

export function savePredictions(
  path: string,
  pairs: readonly Pair[],
  { settings, predictions }: SystemOutput,
): Promise<void> {
  const lines = predictions.map(({ titles, editProbability, finalEditProbability }, index) => ({
    ...(index === 0 && { formatVersion, settings }),
    title: pairs[index]!.title,
    suggestions: titles.map((title) => ({ title })),
    editProbability,
    finalEditProbability,
  }));
  return writeAtomically(path, jsonLines(lines));
}

async function fromJsonLines(path: string): Promise<StoredPrediction[]> {
  const predictions: StoredPrediction[] = [];
  for await (const row of jsonRows(path)) {
    if ("error" in row) throw faultAt(path, row.line, row.error);
    const newer = newerFormat(row.value, formatVersion);
    if (newer) throw faultAt(path, row.line, `it ${newer}`);
    const parsed = v.safeParse(lineSchema, row.value);
    if (!parsed.success) throw faultAt(path, row.line, `no valid "${v.getDotPath(parsed.issues[0]) ?? "suggestions"}"`);
    const { suggestions, editProbability, finalEditProbability, title, settings } = parsed.output;
    predictions.push({
      line: row.line,
      title,
      settings,
      titles: suggestions.map((suggestion) => (typeof suggestion === "string" ? suggestion : suggestion.title)),
      editProbability: editProbability ?? undefined,
      finalEditProbability: finalEditProbability ?? undefined,
    });
  }
  return predictions;
}

async function fromCsv(path: string): Promise<StoredPrediction[]> {
  // With no header to go by, the separator is the one that splits most rows. Titles seldom hold any of them.
  let byComma: Row<string[]>[] | undefined;
  for (const delimiter of [",", ";", "\t", "|"]) {
    const rows: Row<string[]>[] = [];
    for await (const row of csvRows(readText(path), delimiter, { skipsLeadingSpace: true })) rows.push(row);
    byComma ??= rows;
    const widths = rows.flatMap((row) => ("value" in row && row.value.join("").trim() ? row.value.length : []));
    if (widths.filter((width) => width > 1).length > widths.length / 2) return toPredictions(path, rows);
  }
  const split = byComma?.find((row) => "value" in row && row.value.length > 1);
  if (split)
    throw faultAt(path, split.line, "more columns than most rows; put a title that holds a comma in quotation marks");
  return toPredictions(path, byComma ?? []);
}

function toPredictions(path: string, rows: readonly Row<string[]>[]): StoredPrediction[] {
  return rows.map((row) => {
    if ("error" in row) throw faultAt(path, row.line, row.error);
    if (!row.value.every((cell) => v.is(titleSchema, cell)))
      throw faultAt(path, row.line, "a title is over the limit of 1,000 characters");
    return { line: row.line, titles: row.value.slice(0, row.value.findLastIndex((cell) => cell.trim()) + 1) };
  });
}
