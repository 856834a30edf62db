import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import type { LengthSummary } from "./lengths.js";

export const colours = { site: "#1b66c9", paper: "#e08a2b" };
const width = 760;

function svg(label: string, options: Plot.PlotOptions): string {
  const { document } = parseHTML("<!doctype html><html><body></body></html>");
  const chart = Plot.plot({ width, ariaLabel: label, style: { fontSize: "12px" }, ...options, document });
  return (chart as unknown as { outerHTML: string }).outerHTML;
}

/** Percentages, each beside the paper's where it has one. */
export function comparisonBars(label: string, rows: { name: string; site: number; paper: number | null }[]): string {
  const bars = rows.flatMap(({ name, site, paper }) => [
    { name, source: "site", share: site },
    ...(paper === null ? [] : [{ name, source: "paper", share: paper }]),
  ]);
  const place = { fy: "name", y: "source", x: "share" };
  return svg(label, {
    height: 45 + 42 * rows.length,
    marginLeft: 230,
    marginRight: 50,
    x: { label: "%", grid: true },
    y: { axis: null, domain: ["site", "paper"] },
    fy: { axis: "left", label: null, domain: rows.map(({ name }) => name), padding: 0.2 },
    color: { domain: Object.keys(colours), range: Object.values(colours) },
    marks: [
      Plot.barX(bars, { ...place, fill: "source" }),
      Plot.text(bars, { ...place, text: ({ share }) => share.toFixed(1), textAnchor: "start", dx: 4 }),
    ],
  });
}

export function boxPlots(label: string, rows: { name: string; summary: LengthSummary }[]): string {
  const boxes = rows.map(({ name, summary }) => ({ name, median: summary.median, ...summary.box }));
  const outliers = boxes.flatMap(({ name, outliers }) => outliers.map((length) => ({ name, length })));
  return svg(label, {
    height: 50 + 24 * rows.length,
    marginLeft: 230,
    marginBottom: 36,
    x: { label: "words", grid: true, zero: true },
    y: { label: null, domain: rows.map(({ name }) => name), padding: 0.3 },
    marks: [
      Plot.ruleY(boxes, { y: "name", x1: "low", x2: "high" }),
      Plot.barX(boxes, { y: "name", x1: "q1", x2: "q3", fill: "#9cc0ee" }),
      Plot.tickX(boxes, { y: "name", x: "median", strokeWidth: 2 }),
      Plot.dot(outliers, { y: "name", x: "length", r: 2 }),
    ],
  });
}

/** Counts in equal bins from 0 to 1. */
export function histogram(label: string, counts: number[]): string {
  const bins = counts.map((pairs, index) => ({ from: index / counts.length, to: (index + 1) / counts.length, pairs }));
  return svg(label, {
    height: 240,
    marginLeft: 70,
    marginBottom: 36,
    x: { label: "similarity" },
    y: { label: "pairs", grid: true },
    marks: [Plot.rectY(bins, { x1: "from", x2: "to", y: "pairs", fill: colours.site, insetLeft: 1 }), Plot.ruleY([0])],
  });
}
