import { printable, styled } from "./terminal.js";

export interface Table {
  caption: string;
  header: string[];
  rows: string[][];
  /** How many columns at the left hold names. The others hold figures, and align right. */
  nameColumns: number;
}

export function fixed(value: number | null | undefined, digits = 2): string {
  return value == null ? "-" : value.toFixed(digits);
}

export function range([low, high]: readonly [number, number]): string {
  return `${fixed(low)} to ${fixed(high)}`;
}

export function pValue(p: number): string {
  return p < 0.001 ? "<0.001" : p.toFixed(3);
}

export function showTables(tables: readonly Table[], markdown: boolean | undefined): string {
  return tables
    .filter(({ rows }) => rows.length > 0)
    .map(markdown ? asMarkdown : asText)
    .join("\n\n");
}

function asText({ caption, header, rows, nameColumns }: Table): string {
  const cells = [header, ...rows].map((row) => row.map(printable));
  const widths = header.map((_, column) => Math.max(...cells.map((row) => row[column]!.length)));
  const lines = cells.map((row) =>
    row
      .map((cell, column) => (column < nameColumns ? cell.padEnd(widths[column]!) : cell.padStart(widths[column]!)))
      .join("  ")
      .trimEnd(),
  );
  return [styled("bold", printable(caption)), styled("dim", lines[0]!), ...lines.slice(1)].join("\n");
}

function asMarkdown({ caption, header, rows, nameColumns }: Table): string {
  const asLiteral = (text: string): string => printable(text).replace(/[\\|*_`&]|<(?!\d)|\](?=[([])/g, "\\$&");
  const line = (row: string[]): string => `| ${row.map(asLiteral).join(" | ")} |`;
  const rule = `|${header.map((_, column) => (column < nameColumns ? "---" : "--:")).join("|")}|`;
  return [`**${asLiteral(caption)}**`, "", line(header), rule, ...rows.map(line)].join("\n");
}
