import { RetitleError } from "../../core/errors.js";
import { encodingOf } from "../files/text.js";
import { XmlRow } from "./xml-row.js";

const maxRowBytes = 16_000_000;

/** Calls back for each row of a table's XML. */
export async function scanRows(
  bytes: AsyncIterable<Buffer>,
  name: string,
  onRow: (row: XmlRow) => void,
): Promise<void> {
  for await (const _ of scanPieces(bytes, name, onRow));
}

/** For a reader that is slower than the file. */
export async function* streamRows(bytes: AsyncIterable<Buffer>, name: string): AsyncGenerator<XmlRow> {
  const rows: XmlRow[] = [];
  for await (const _ of scanPieces(bytes, name, (row) => rows.push(row))) yield* rows.splice(0);
}

/**
 * Pauses after each piece of the file. No attribute may hold a "<", so a row reaches up to the next one, and can
 * be found without being parsed. That is several times faster than a general parser.
 */
async function* scanPieces(
  bytes: AsyncIterable<Buffer>,
  name: string,
  onRow: (row: XmlRow) => void,
): AsyncGenerator<void> {
  let root: string | undefined;
  let isClosed = false;
  let rows = 0;
  const damaged = (what: string): RetitleError =>
    new RetitleError(`${name} ${what}${rows > 0 ? ` after row ${rows}` : ""}`);

  function onTag(tag: string): void {
    if (root && !isClosed && /^<row[\s/>]/.test(tag)) {
      const source = tag.trimEnd();
      if (!source.endsWith(">")) throw damaged("is damaged: a row breaks off");
      rows += 1;
      onRow(new XmlRow(source));
    } else if (tag.startsWith("<?") || tag.startsWith("</row")) return;
    else if (!root) {
      root = /^<(\w+)/.exec(tag)?.[1];
      isClosed = /\/>\s*$/.test(tag);
      if (!root) throw damaged("is not the XML of a data dump, in UTF-8 or in UTF-16 with a byte-order mark");
    } else if (!isClosed && /^<\/(\w+)\s*>/.exec(tag)?.[1] === root) isClosed = true;
    else throw damaged("is damaged: it has an element that is not a row");
  }

  let pending = "";
  for await (const chunk of asUtf8(bytes)) {
    const text = pending + chunk.toString("latin1");
    let start = text.indexOf("<");
    while (start >= 0) {
      const isComment = text.startsWith("<!--", start);
      const searchFrom = isComment ? text.indexOf("-->", start + 4) : start + 1;
      const next = searchFrom < 0 ? -1 : text.indexOf("<", searchFrom);
      if (next < 0) break;
      if (!isComment) onTag(text.slice(start, next));
      start = next;
    }
    pending = start < 0 ? "" : text.slice(start);
    if (pending.length > maxRowBytes) throw damaged(`has a row over the limit of ${maxRowBytes / 1e6} MB`);
    yield;
  }
  if (pending.startsWith("</") && pending.includes(">")) onTag(pending);
  else if (!root && /^<\w[^<]*\/>\s*$/.test(pending)) onTag(pending);
  if (!isClosed) throw damaged(root ? `is cut short: it has no closing </${root}>` : "is empty, or is not XML");
}

/** One release of the dumps is in UTF-16, with a byte-order mark. */
async function* asUtf8(bytes: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let decoder: InstanceType<typeof TextDecoder> | null | undefined;
  for await (const chunk of bytes) {
    if (decoder === undefined) decoder = encodingOf(chunk) === "utf-8" ? null : new TextDecoder(encodingOf(chunk));
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
  }
}
