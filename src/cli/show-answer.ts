import type { Answer, Suggestion } from "../core/answer.js";
import { diffTitles } from "../core/text/diff.js";
import { printable, styled, usesColour } from "./terminal.js";

export const policyNote =
  "Stack Overflow bans generated content, which may cover the wording marked [model]. --rules-only uses no model.";

export function showAnswer({ title, verdict, editProbability, suggestions }: Answer): string {
  const advice = verdict === "edit" ? "Worth editing" : suggestions.length > 0 ? "Nearly fine" : "Fine as it is";
  const lines = [
    styled("bold", printable(title) || "(no title)"),
    `${advice} (edit probability ${editProbability.toFixed(2)})`,
  ];
  if (suggestions.length === 0) lines.push(verdict === "edit" ? "Nothing safe to suggest." : "Nothing to suggest.");
  for (const [index, suggestion] of suggestions.entries())
    lines.push("", showSuggestion(title.trim(), suggestion, index + 1));
  return lines.join("\n");
}

function showSuggestion(written: string, { title, source, edits, reasons }: Suggestion, rank: number): string {
  const indent = " ".repeat(`${rank}. `.length);
  const diff = edits[0]?.kind === "rewrite" ? [] : [indent + wordDiff(written, title)];
  const why = styled("dim", `[${source}] ${printable(reasons.join(". "))}.`);
  return [`${rank}. ${styled("bold", printable(title))}`, ...diff, indent + why].join("\n");
}

function wordDiff(before: string, after: string): string {
  const mark = (text: string, style: "removed" | "added", open: string, close: string): string => {
    const [, gap = "", words = ""] = /^(\s*)(.*)$/s.exec(printable(text)) ?? [];
    return words && gap + (usesColour() ? styled(style, words) : open + words + close);
  };
  return diffTitles(before, after)
    .map(({ removed, added, kept }, index) => {
      const changes = mark(removed, "removed", "[-", "-]") + mark(added, "added", "{+", "+}");
      // The word after a removed opening has lost its space in the new title, but needs it here.
      const gap = index <= 1 && removed && !added && /^\w/.test(kept) ? " " : "";
      return changes + gap + printable(kept);
    })
    .join("");
}
