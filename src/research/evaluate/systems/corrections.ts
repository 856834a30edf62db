/** A grammar checker's finding: a span of the title and its replacements, best first. */
export interface Correction {
  start: number;
  end: number;
  replacements: string[];
}

const ranks = 10;

/** The first title takes each finding's best replacement, the second its second best where it has one, and so on. */
export function correctedTitles(title: string, findings: readonly Correction[]): string[] {
  const corrections: Correction[] = [];
  for (const finding of findings.toSorted((a, b) => a.start - b.start)) {
    if (finding.replacements.length > 0 && finding.start >= (corrections.at(-1)?.end ?? 0)) corrections.push(finding);
  }
  const titles = Array.from({ length: ranks }, (_, rank) =>
    corrections
      .reduceRight(
        (text, { start, end, replacements }) =>
          text.slice(0, start) + (replacements[rank] ?? replacements[0]) + text.slice(end),
        title,
      )
      .trim(),
  );
  return [...new Set(titles)].filter((corrected) => corrected !== title);
}
