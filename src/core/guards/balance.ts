import type { Guard } from "./guard.js";

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

/** For each kind of bracket or quotation mark, how it fails to pair up; empty when it does. */
function imbalances(text: string): string[] {
  const brackets = ["()", "[]", "{}", "“”"].map(([open, close]) => {
    let unmatched = "";
    for (const character of text) {
      if (character === close && unmatched.endsWith(open!)) unmatched = unmatched.slice(0, -1);
      else if (character === open || character === close) unmatched += character;
    }
    return unmatched;
  });
  const singleQuote = /(?<![\p{L}\p{N}])'|'(?![\p{L}\p{N}])/gu;
  return [...brackets, ...[/"/g, /`/g, singleQuote].map((mark) => (count(text, mark) % 2 ? "odd" : ""))];
}

/** Brackets and quotation marks pair up, unless the title's own did not. Angle brackets are code, and kept as such. */
export const balance: Guard = {
  name: "balance",
  allows(candidate, { title }) {
    const before = imbalances(title.text);
    return imbalances(candidate.text).every((fault, kind) => fault === "" || fault === before[kind]);
  },
};
