const summaryLimit = 300;
const separator = "; ";

/** An edit summary, and the words in it that are ours. */
export interface EditSummary {
  text: string;
  ours: string;
}

/** Puts new words in the place of ours, so that a summary speaks of the title once. The user's words all stay. */
export function withOurWords(summary: EditSummary, words: string): EditSummary {
  const [before, after] = aroundOurWords(summary);
  // The user has reworded what we wrote, or has described the title's change already.
  if (/\bTitle:/.test(before + after)) return { text: summary.text, ours: "" };
  const fitting = [words, "Title: reworded"].find((ours) => (before + ours + after).length <= summaryLimit);
  if (words && fitting) return { text: before + fitting + after, ours: fitting };
  if (!hasOurWords(summary)) return { text: summary.text, ours: "" };
  return { text: before ? before.replace(/; $/, "") + after : after.replace(/^[;,]? */, ""), ours: "" };
}

function hasOurWords({ text, ours }: EditSummary): boolean {
  return ours !== "" && text.includes(ours);
}

function aroundOurWords(summary: EditSummary): [string, string] {
  const { text, ours } = summary;
  if (!hasOurWords(summary)) return [text.trim() ? text + separator : "", ""];
  const start = text.indexOf(ours);
  return [text.slice(0, start), text.slice(start + ours.length)];
}
