import { Parser } from "htmlparser2";
import MarkdownIt from "markdown-it";
import type { Question } from "../question.js";
import { withoutTemplate } from "./issue-template.js";

export interface Body {
  /** Paragraphs, one a line, with inline code in its place. */
  prose: string;
  code: string;
  /** Each piece that the prose marks as code. */
  inlineCode: string[];
  /** Paragraphs and lines of code, in the body's own order. */
  lines: { text: string; isCode: boolean }[];
}

// Stack Overflow's own limit on a body. What follows it cannot change a suggestion, so it is not parsed.
export const charactersRead = 30_000;

const blockTags = new Set(
  "blockquote br dd div dl dt h1 h2 h3 h4 h5 h6 hr li ol p pre table tbody td th thead tr ul".split(" "),
);
const inlineTags = new Set("a b code del em i img kbd s span strike strong sub sup".split(" "));

const markdown = new MarkdownIt({ html: true });

export function readBody({ body = "", bodyFormat = "markdown", kind }: Omit<Question, "title">): Body {
  const text = body.slice(0, charactersRead);
  if (!text) return { prose: "", code: "", inlineCode: [], lines: [] };
  if (bodyFormat === "flattened") return fromFlattened(text);
  return fromHtml(bodyFormat === "html" ? text : renderMarkdown(text, kind));
}

/** An issue's template is no part of its body. */
export function renderMarkdown(text: string, kind: Question["kind"]): string {
  return markdown.render(kind === "issue" ? withoutTemplate(text) : text);
}

function fromFlattened(text: string): Body {
  const [prose = "", ...code] = text.split(/(?:^| )<code>(?: |$)/);
  const lines = [...linesOf(prose, false), ...code.flatMap((block) => linesOf(block, true))];
  return { ...tidy(prose, code.join(" <code> ")), inlineCode: [], lines };
}

function fromHtml(html: string): Body {
  const parts = { prose: "", code: "" };
  const inlineCode: string[] = [];
  const runs: Body["lines"] = [];
  let [preDepth, codeStart] = [0, 0];
  const add = (text: string): void => {
    const isCode = preDepth > 0;
    parts[isCode ? "code" : "prose"] += text;
    if (runs.at(-1)?.isCode === isCode) runs.at(-1)!.text += text;
    else runs.push({ text, isCode });
  };
  const addTag = (name: string, implied: boolean): void => {
    if (blockTags.has(name)) add("\n");
    // The site has no such element, so it is code that the author did not mark, such as List<T>.
    else if (!inlineTags.has(name) && !implied) add(html.slice(parser.startIndex, parser.endIndex + 1));
  };
  const parser = new Parser({
    onopentag(name, _attributes, implied) {
      addTag(name, implied);
      if (name === "pre") preDepth += 1;
      if (name === "code") codeStart = parts.prose.length;
    },
    onclosetag(name, implied) {
      addTag(name, implied);
      if (name === "pre") preDepth -= 1;
      if (name === "code" && preDepth === 0) inlineCode.push(parts.prose.slice(codeStart).trim());
    },
    ontext: (text) => add(preDepth > 0 ? text : text.replace(/\s+/g, " ")),
  });
  parser.end(html);
  return {
    ...tidy(parts.prose, parts.code),
    inlineCode,
    lines: runs.flatMap(({ text, isCode }) => linesOf(text, isCode)),
  };
}

function linesOf(text: string, isCode: boolean): Body["lines"] {
  return text
    .split("\n")
    .map((line) => ({ text: line.replace(/\s+/g, " ").trim(), isCode }))
    .filter((line) => line.text !== "");
}

function tidy(prose: string, code: string): Pick<Body, "prose" | "code"> {
  return {
    prose: prose.replace(/\s+/g, (gap) => (gap.includes("\n") ? "\n" : " ")).trim(),
    code: code.replace(/\s+/g, " ").trim(),
  };
}
