import type { Question } from "../../core/question.js";

/** What a Stack Exchange site is likely to refuse. Its full filter is not public, so these warn and never block. */
export function hintsFor({ title, platform }: Question, site: string): string[] {
  if (platform !== "stack-exchange") return [];
  const hints: string[] = [];
  if (/^\s*\[[^\]\s]+\]/.test(title)) hints.push("The site may refuse a title that begins with a [tag].");
  if (site === "stackoverflow.com" && /\bproblem\b/i.test(title))
    hints.push('Stack Overflow refuses some titles with the word "problem".');
  return hints;
}
