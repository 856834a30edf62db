import * as v from "valibot";
import { RetitleError } from "../../core/errors.js";
import { newerFormat } from "../../core/format-version.js";
import { titleLengths } from "../../core/platform.js";
import { parseFields, titleSchema } from "../../core/question.js";
import { worklistFormatVersion } from "../../core/worklist.js";
import { displayName } from "../files/text.js";
import { streamEveryRow } from "../posts/questions.js";

export interface AcceptedTitle {
  link: string | undefined;
  /** As the audit saw it. */
  title: string;
  edited: string;
}

const { max } = titleLengths.github;
const acceptedSchema = v.object({
  link: v.nullish(v.string("must be text")),
  title: titleSchema,
  edited: v.pipe(
    titleSchema,
    v.trim(),
    v.nonEmpty("is empty"),
    v.regex(/^\P{Cc}*$/u, "holds a line break or a control character"),
    v.check((title) => [...title].length <= max, `is over GitHub's limit of ${max} characters`),
  ),
});

/** The accepted rows of a worklist's export. The whole file is checked first, so that a bad one changes nothing. */
export async function readAcceptedTitles(path: string): Promise<AcceptedTitle[]> {
  const accepted = new Map<unknown, AcceptedTitle>();
  const rows = /\.html?$/i.test(path) ? [] : streamEveryRow(path, undefined, undefined, parseRow);
  for await (const row of rows) {
    if (!row) continue;
    const key = row.link?.toLowerCase() ?? row;
    if ((accepted.get(key) ?? row).edited !== row.edited)
      throw new RetitleError(`${displayName(path)} has two accepted titles for ${row.link}; remove one`);
    accepted.set(key, row);
  }
  if (accepted.size > 0) return [...accepted.values()];
  throw new RetitleError(
    `${displayName(path)} holds no accepted title; an audit only suggests them. Audit with --out worklist.html, ` +
      "open that page, accept the titles that you want, and give apply the file that its button Export accepted pairs saves",
  );
}

function parseRow(fields: unknown): AcceptedTitle | undefined {
  const newer = newerFormat(fields, worklistFormatVersion);
  if (newer) throw new RetitleError(`it ${newer}`);
  if (parseFields(v.object({ choice: v.optional(v.unknown()) }), fields).choice !== "accepted") return undefined;
  const { link, title, edited } = parseFields(acceptedSchema, fields);
  return { link: link ?? undefined, title, edited };
}
