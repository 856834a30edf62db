import * as v from "valibot";
import { RetitleError } from "../core/errors.js";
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
  if (v.is(v.object({ formatVersion: v.pipe(v.number(), v.gtValue(latestVersion)) }), json.output)) {
    throw new RetitleError(
      `${path} has format version ${json.output.formatVersion}, which is newer than this retitle; upgrade retitle`,
    );
  }
  const parsed = v.safeParse(schema, json.output);
  if (!parsed.success)
    throw new RetitleError(`${path} is not a ${kind}: it has no valid "${v.getDotPath(parsed.issues[0]) ?? "format"}"`);
  return parsed.output;
}
