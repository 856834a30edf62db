import { Parser } from "htmlparser2";
import type { Question } from "../question.js";
import { readBody, renderMarkdown } from "./body.js";

/** A paragraph, or a block of code. */
export interface BodyBlock {
  text: string;
  isCode: boolean;
  /** The question has more here than the page carries. */
  isCut?: boolean;
}

/** A body for a person to read. `readBody` serves the model, and drops the layout of code. */
export function bodyBlocks({ body = "", bodyFormat = "markdown", kind }: Omit<Question, "title">): BodyBlock[] {
  if (bodyFormat === "flattened") return readBody({ body, bodyFormat }).lines;
  const html = bodyFormat === "html" ? body : renderMarkdown(body, kind);
  const paragraphs = (from: number, to?: number): BodyBlock[] =>
    readBody({ body: html.slice(from, to), bodyFormat: "html" }).lines;
  const blocks: BodyBlock[] = [];
  let [preDepth, proseStart, code] = [0, 0, ""];
  const parser = new Parser({
    onopentag(name) {
      if (name === "br") code += "\n";
      if (name !== "pre" || preDepth++ > 0) return;
      blocks.push(...paragraphs(proseStart, parser.startIndex));
      code = "";
    },
    ontext(text) {
      code += text;
    },
    onclosetag(name) {
      if (name !== "pre" || --preDepth > 0) return;
      blocks.push({ text: code.replace(/^[\r\n]+/, "").trimEnd(), isCode: true });
      proseStart = parser.endIndex + 1;
    },
  });
  parser.end(html);
  return [...blocks, ...paragraphs(proseStart)].filter(({ text }) => text !== "");
}
