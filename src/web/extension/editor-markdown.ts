import { selectors } from "./selectors.js";

/** A stretch of the document. A `break` ends a paragraph. */
interface Run {
  kind: "prose" | "inline-code" | "code-block" | "break";
  text: string;
}

const endsParagraph = "blockquote, br, dd, div, dt, h1, h2, h3, h4, h5, h6, hr, li, p, td, th";
const paragraphBreak: Run = { kind: "break", text: "" };

/**
 * What a Stacks editor holds, as Markdown. From its rich mode come the things that suggestions draw on: paragraphs,
 * inline code and code blocks, at any depth. Lists, quotations and emphasis give only their text.
 */
export function markdownOf(editor: Element): string {
  const source = editor.querySelector(selectors.markdownSource);
  if (source) return textOf(source);
  const blocks = [""];
  for (const { kind, text } of joined([...editor.childNodes].flatMap(runsOf))) {
    if (kind === "break") blocks.push("");
    else if (kind === "code-block") blocks.push(codeBlock(text), "");
    else blocks[blocks.length - 1] += kind === "prose" ? escaped(text) : inlineCode(text);
  }
  return blocks
    .map((block) => block.trim())
    .filter(Boolean)
    .join("\n\n");
}

function runsOf(node: Node): Run[] {
  if (node instanceof Text) return [{ kind: "prose", text: node.data }];
  if (!(node instanceof Element) || node.matches(selectors.editorControl)) return [];
  if (node.matches("pre")) return [{ kind: "code-block", text: textOf(node) }, paragraphBreak];
  if (node.matches("code")) return [{ kind: "inline-code", text: textOf(node) }];
  const runs = [...node.childNodes].flatMap(runsOf);
  return node.matches(endsParagraph) ? [paragraphBreak, ...runs, paragraphBreak] : runs;
}

/** Unlike `textContent`, this leaves out a tooltip that the editor has put in the middle of the code. */
function textOf(code: Element): string {
  return [...code.childNodes]
    .flatMap(runsOf)
    .map(({ text }) => text)
    .join("");
}

/** Code that is partly bold comes in pieces, whose backticks would run together. */
function joined(runs: readonly Run[]): Run[] {
  const whole: Run[] = [];
  for (const run of runs) {
    const last = whole.at(-1);
    if (last?.kind === run.kind) last.text += run.text;
    else whole.push({ ...run });
  }
  return whole;
}

/** Prose in the rich editor is plain text, whatever signs of Markdown it holds. */
function escaped(prose: string): string {
  return prose
    .replace(/\s+/g, " ")
    .replace(/[\\`*_<>&#[\]~]/g, "\\$&")
    .replace(/^( ?)([-+])/, "$1\\$2")
    .replace(/^( ?\d+)([.)])/, "$1\\$2");
}

function inlineCode(code: string): string {
  const line = code.replace(/\s+/g, " ");
  if (!line.trim()) return line;
  const ticks = backticksAround(line, 1);
  return [ticks, line, ticks].join(ticks.length > 1 ? " " : "");
}

function codeBlock(code: string): string {
  const fence = backticksAround(code, 3);
  return `${fence}\n${code}\n${fence}`;
}

function backticksAround(code: string, fewest: number): string {
  const rows: string[] = code.match(/`+/g) ?? [];
  return "`".repeat(rows.reduce((count, row) => Math.max(count, row.length + 1), fewest));
}
