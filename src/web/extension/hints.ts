import type { TitleLength } from "./messages.js";

/** What the site is likely to refuse. Its full filter is not public, so these warn and never block. */
export function hintsFor(title: string, { min, max }: TitleLength, site: string): string[] {
  const { length } = [...title.trim()];
  const hints: string[] = [];
  if (length < min) hints.push(`Titles here need at least ${min} characters, and this has ${length}.`);
  if (length > max) hints.push(`Titles here take at most ${max} characters, and this has ${length}.`);
  if (/^\s*\[[^\]\s]+\]/.test(title)) hints.push("The site may refuse a title that begins with a [tag].");
  if (site === "stackoverflow.com" && /\bproblem\b/i.test(title))
    hints.push('Stack Overflow refuses some titles with the word "problem".');
  return hints;
}
