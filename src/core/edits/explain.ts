import { plainWords } from "../text/words.js";
import type { Edit } from "./kinds.js";

/** The size of the site's edit-summary field. */
const summaryLimit = 300;

export function reasonsFor(edits: readonly Edit[]): string[] {
  const moved = (text: string): boolean => {
    const has = (side: "from" | "to"): boolean =>
      edits.some(
        (edit) => edit.kind !== "fix-spelling" && plainWords(edit[side]).includes(plainWords(text).at(-1) ?? ""),
      );
    return has("from") && has("to");
  };
  const reasons = edits.flatMap((edit) => {
    if (edit.kind === "remove-words" && plainWords(edit.from).length === 1 && moved(edit.from)) return [];
    if (edit.kind === "add-technology" && moved(edit.to)) return ["Moved the technology's name into the sentence"];
    return [reasonFor(edit)];
  });
  return [...new Set(reasons)];
}

function reasonFor({ kind, from, to }: Edit): string {
  const quote = (text: string): string => `"${text.replace(/^[\s,:-]+|[\s,:-]+$/g, "")}"`;
  switch (kind) {
    case "add-technology":
      return `Named the technology: ${quote(to)}`;
    case "add-detail":
      return `Added ${quote(to)}`;
    case "fix-spelling":
      if (from.trim() === to.trim()) return "Fixed spacing";
      if (from.toLowerCase() === to.toLowerCase()) return "Fixed capitalisation";
      return plainWords(from + to).length === 0 ? "Fixed punctuation" : "Fixed spelling or grammar";
    case "refine":
      if (!from) return `Added ${quote(to)}`;
      return to ? `Reworded ${quote(from)} as ${quote(to)}` : `Removed ${quote(from)}`;
    case "rewrite":
      return "Rewrote the title";
    case "remove-words":
      return `Removed ${quote(from)}`;
    case "remove-error-detail":
      return "Removed a detail of the error message";
    case "remove-symbols":
      return "Fixed punctuation";
    case "other":
      return "Edited the title";
  }
}

/** As many whole reasons as fit the site's edit summary. */
export function summaryOf(reasons: readonly string[]): string {
  const parts = reasons.map((reason) => reason[0]!.toLowerCase() + reason.slice(1));
  for (; parts.length > 0; parts.pop()) {
    const summary = `Title: ${parts.join("; ")}`;
    if (summary.length <= summaryLimit) return summary;
  }
  return "Title: reworded";
}
