import * as v from "valibot";
import { RetitleError } from "../../core/errors.js";
import { newerFormat } from "../../core/format-version.js";
import { readLimitedText } from "./text.js";

const maxBytes = 50_000_000;

/** A JSON file of ours, which has a `formatVersion`. `kind` names it in messages. */
export async function readVersionedJson<Schema extends v.GenericSchema>(
  path: string,
  schema: Schema,
  kind: string,
  latestVersion: number,
): Promise<v.InferOutput<Schema>> {
  const json = v.safeParse(v.pipe(v.string(), v.parseJson()), await readLimitedText(path, maxBytes));
  if (!json.success) throw new RetitleError(`${path} is not a ${kind}: it is not valid JSON`);
  const newer = newerFormat(json.output, latestVersion);
  if (newer) throw new RetitleError(`${path} ${newer}`);
  const parsed = v.safeParse(schema, json.output);
  if (!parsed.success)
    throw new RetitleError(`${path} is not a ${kind}: it has no valid "${v.getDotPath(parsed.issues[0]) ?? "format"}"`);
  return parsed.output;
}
