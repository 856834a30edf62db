import { isUtf8 } from "node:buffer";
import { RetitleError } from "../../core/errors.js";

const attributePattern = /\s+([^\s=/>]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/y;
const namedEntities: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };
const illegalInXml = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
/** `&amp;` comes last, so that what it gives is not decoded again. */
const usualEntities = Object.entries({ lt: "<", gt: ">", quot: '"', "#xA": "\n", "#xD": "\r", amp: "&" }).map(
  ([name, sign]) => [`&${name};`, sign] as const,
);
const unusual = new RegExp(`[^ -~]|(?=&)(?!${usualEntities.map(([entity]) => entity).join("|")})`);

/** Counts the characters that XML forbids, which `XmlRow.text` leaves out. */
export interface Cleaning {
  illegalCharacters: number;
}

/** One `<row ... />`. Attributes are parsed only as far as they are asked for, since most rows are never used. */
export class XmlRow {
  readonly #names: string[] = [];
  readonly #values: string[] = [];
  #parsedUpTo = "<row".length;

  /** `source` holds the row's UTF-8 bytes, one to a character. */
  constructor(readonly source: string) {}

  /** As it stands in the file, which is enough for ids and dates. */
  raw(name: string): string | undefined {
    const known = this.#names.indexOf(name);
    if (known >= 0) return this.#values[known];
    attributePattern.lastIndex = this.#parsedUpTo;
    for (let match = attributePattern.exec(this.source); match; match = attributePattern.exec(this.source)) {
      this.#parsedUpTo = attributePattern.lastIndex;
      this.#names.push(match[1]!);
      this.#values.push(match[2] ?? match[3]!);
      if (match[1] === name) return this.#values.at(-1);
    }
    return undefined;
  }

  /** NaN when the attribute is absent. */
  number(name: string): number {
    return Number(this.raw(name) || Number.NaN);
  }

  text(name: string, cleaning?: Cleaning): string | undefined {
    const raw = this.raw(name);
    if (raw === undefined) return undefined;
    // Most text is printable ASCII with a few entities, which needs no check and no callback.
    if (!unusual.test(raw)) return usualEntities.reduce((text, [entity, sign]) => text.replaceAll(entity, sign), raw);
    const bytes = Buffer.from(raw, "latin1");
    if (!isUtf8(bytes))
      throw new RetitleError(
        `the ${name} of the dump's row with Id ${this.raw("Id")} is not UTF-8 text; convert the XML to UTF-8`,
      );
    return bytes
      .toString("utf8")
      .replace(/\r\n|[\t\n\r]/g, " ")
      .replace(
        /&(?:#x([\da-fA-F]+)|#(\d+)|(amp|lt|gt|quot|apos));/g,
        (_, hex?: string, decimal?: string, entity?: string) => {
          if (entity) return namedEntities[entity]!;
          const code = hex ? Number.parseInt(hex, 16) : Number(decimal);
          return code > 0x10ffff ? "\0" : String.fromCodePoint(code);
        },
      )
      .replace(illegalInXml, () => {
        if (cleaning) cleaning.illegalCharacters += 1;
        return "";
      });
  }
}
