import { Parser } from "htmlparser2";
import MarkdownIt from "markdown-it";
import type { Question } from "../../core/question.js";
import type { BodyBlock } from "../../core/survey.js";
import { readBody } from "../../core/text/body.js";

const markdown = new MarkdownIt({ html: true });

/** A body for a person to read. `readBody` serves the model, and drops the layout of code. */
export function bodyBlocks({ body = "", bodyFormat = "markdown" }: Omit<Question, "title">): BodyBlock[] {
  if (bodyFormat === "flattened") return readBody({ body, bodyFormat }).lines;
  const html = bodyFormat === "html" ? body : markdown.render(body);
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
