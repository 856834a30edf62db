import { escapeHtml } from "../../node/files/html.js";

/** Markup that is safe to put in a page. A plain string is always text. */
export interface Markup {
  html: string;
}

export type Content = Markup | string;

export function join(parts: readonly Content[]): string {
  return parts.map((part) => (typeof part === "string" ? escapeHtml(part) : part.html)).join("");
}

/** `opening` is a tag's name and any fixed attributes, and never holds a user's text. */
export function tag(opening: string, ...children: Content[]): Markup {
  return { html: `<${opening}>${join(children)}</${opening.split(" ")[0]}>` };
}

export function figureTable(header: Content[], rows: Content[][]): Markup {
  const row = (cell: string, cells: Content[]): Markup => tag("tr", ...cells.map((content) => tag(cell, content)));
  const body = tag("tbody", ...rows.map((cells) => row("td", cells)));
  return tag('div class="scrolls"', tag('table class="figures"', tag("thead", row("th", header)), body));
}

export const count = (value: number): string => value.toLocaleString("en-US");
export const percent = (value: number | null): string => (value === null ? "–" : `${value.toFixed(1)}%`);
