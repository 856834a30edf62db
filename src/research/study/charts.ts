// Places are percentages of the width and no chart has a viewBox, so a narrow screen shortens the bars and not the text.
import type { LengthSummary } from "./lengths.js";
import { type Content, count, type Markup, percent, tag } from "./markup.js";

/** Parts of one whole. A chart has a single base, which its caption and legend name. */
interface Shares {
  caption: string;
  /** What is counted, in the plural. */
  unit: string;
  total: number;
  /** Null where the paper has no figure of this base. */
  paperTotal: number | null;
  /** `paper` is in percent. */
  rows: { name: string; count: number; paper?: number }[];
}

export function shareBars({ caption, unit, total, paperTotal, rows }: Shares): Markup {
  const bar = (source: "site" | "paper", y: number, share: number): Markup[] => [
    shape("rect", { class: "track", y, width: "100%", height: 15 }),
    shape("rect", { class: source, y, width: along(share, 100), height: 15 }),
    shape("text", { x: along(share, 100), dx: 4, y: y + 12 }, percent(share)),
  ];
  const bars = rows.map(({ name, count: own, paper }) => {
    const ours = bar("site", 0, (100 * own) / total);
    return paper === undefined ? row(name, 15, ours) : row(name, 32, [...ours, ...bar("paper", 17, paper)]);
  });
  const legend = tag(
    'p class="legend"',
    tag('span class="site"', `This data: ${count(total)} ${unit}`),
    paperTotal === null ? "" : tag('span class="paper"', `The paper: ${count(paperTotal)} ${unit}`),
  );
  return figure(caption, legend, ...bars);
}

export function boxPlots(caption: string, rows: { name: string; summary: LengthSummary }[]): Markup {
  const ticks = ticksUpTo(Math.max(...rows.flatMap(({ summary: { box } }) => [box.high, ...box.outliers])));
  const x = (length: number): string => along(length, ticks.at(-1)!);
  const upright = (className: string, at: number): Markup =>
    shape("line", { class: className, x1: x(at), x2: x(at), y1: 0, y2: 18 });
  const boxes = rows.map(({ name, summary: { median, box } }) =>
    row(name, 18, [
      ...ticks.map((tick) => upright("grid", tick)),
      shape("line", { x1: x(box.low), x2: x(box.high), y1: 9, y2: 9 }),
      shape("rect", { class: "box", x: x(box.q1), width: x(box.q3 - box.q1), y: 2, height: 14 }),
      upright("median", median),
      ...box.outliers.map((length) => shape("circle", { cx: x(length), cy: 9, r: 2 })),
    ]),
  );
  const axis = ticks.map((tick) => shape("text", { class: "centred", x: x(tick), y: 13 }, String(tick)));
  return figure(caption, ...boxes, row("", 16, axis));
}

/** Counts in equal bins from 0 to 1. */
export function histogram(caption: string, counts: number[]): Markup {
  const highest = Math.max(...counts);
  const edge = (index: number): string => (index / counts.length).toFixed(1);
  const bins = counts.map((value, index) =>
    row(`${edge(index)} to ${edge(index + 1)}`, 15, [
      shape("rect", { class: "site", width: along(value, highest), height: 15 }),
      shape("text", { x: along(value, highest), dx: 4, y: 12 }, count(value)),
    ]),
  );
  return figure(caption, tag('div class="short-names"', ...bins));
}

function figure(caption: string, ...parts: Markup[]): Markup {
  return tag("figure", tag("figcaption", caption), ...parts);
}

/** The name is outside the drawing, where it can wrap. */
function row(name: string, height: number, shapes: Markup[]): Markup {
  return tag('div class="chart-row"', tag("span", name), shape("svg", { width: "100%", height }, ...shapes));
}

/** No attribute may hold a user's text. */
function shape(name: string, attributes: Record<string, string | number>, ...children: Content[]): Markup {
  return tag([name, ...Object.entries(attributes).map(([key, value]) => `${key}="${value}"`)].join(" "), ...children);
}

function along(value: number, end: number): string {
  return `${((100 * value) / end).toFixed(2)}%`;
}

/** Round whole numbers from 0, few enough for a phone. */
function ticksUpTo(highest: number): number[] {
  const end = Math.max(highest, 1);
  const power = 10 ** Math.max(0, Math.floor(Math.log10(end / 8)));
  const step = power * [1, 2, 5, 10].find((factor) => end / (factor * power) <= 8)!;
  return Array.from({ length: Math.ceil(end / step) + 1 }, (_, index) => index * step);
}
