/** A stretch of the document. A `break` ends a paragraph, and its text begins the next. */
interface Run {
  kind: "prose" | "inline-code" | "code-block" | "break";
  text: string;
}

const heading = "h1, h2, h3, h4, h5, h6";
const endsParagraph = "blockquote, br, dd, div, dt, hr, li, p, td, th";
const paragraphBreak: Run = { kind: "break", text: "" };

/**
 * What a rich editor or a rendered post holds, as Markdown, without the elements that match `leftOut`. It keeps what
 * suggestions draw on: headings, paragraphs, inline code and code blocks, at any depth. The rest gives only its text.
 */
export function markdownOf(post: Element, leftOut: string): string {
  const blocks = [""];
  for (const { kind, text } of joined(runsWithin(post, leftOut))) {
    if (kind === "break") blocks.push(text);
    else if (kind === "code-block") blocks.push(codeBlock(text), "");
    else blocks[blocks.length - 1] += kind === "prose" ? escaped(text) : inlineCode(text);
  }
  return blocks
    .map((block) => block.trim())
    .filter(Boolean)
    .join("\n\n");
}

function runsWithin(parent: Element, leftOut: string): Run[] {
  return [...parent.childNodes].flatMap((node): Run[] => {
    if (node instanceof Text) return [{ kind: "prose", text: node.data }];
    if (!(node instanceof Element) || node.matches(leftOut)) return [];
    if (node.matches("pre")) return [{ kind: "code-block", text: textOf(node, leftOut) }, paragraphBreak];
    if (node.matches("code")) return [{ kind: "inline-code", text: textOf(node, leftOut) }];
    const runs = runsWithin(node, leftOut);
    if (node.matches(heading)) return [{ kind: "break", text: "### " }, ...runs, paragraphBreak];
    return node.matches(endsParagraph) ? [paragraphBreak, ...runs, paragraphBreak] : runs;
  });
}

/** Unlike `textContent`, this leaves out a tooltip that the editor has put in the middle of the code. */
export function textOf(code: Element, leftOut: string): string {
  return runsWithin(code, leftOut)
    .map(({ kind, text }) => (kind === "break" ? "" : text))
    .join("");
}

/** Code that is partly bold comes in pieces, whose backticks would run together. */
function joined(runs: readonly Run[]): Run[] {
  const whole: Run[] = [];
  for (const run of runs) {
    const last = whole.at(-1);
    if (last?.kind === run.kind && run.kind !== "break") last.text += run.text;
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
