export type Counts = Map<string, number>;

export const maxOrder = 4;

export interface Ngrams {
  length: number;
  /** The counts of 1-grams, 2-grams and so on. */
  counts: Counts[];
}

// The three n-gram metrics ask for the same title and target one after another.
const recent = new Map<string, Ngrams>();

/** Tokens are split at whitespace and keep their case. */
export function ngramsOf(text: string): Ngrams {
  const known = recent.get(text);
  if (known) return known;
  const tokens = text.match(/\S+/g) ?? [];
  const counts = Array.from({ length: maxOrder }, (): Counts => new Map());
  for (let start = 0; start < tokens.length; start++) {
    let gram = "";
    for (let order = 0; order < maxOrder && start + order < tokens.length; order++) {
      gram += `${tokens[start + order]} `;
      counts[order]!.set(gram, (counts[order]!.get(gram) ?? 0) + 1);
    }
  }
  if (recent.size >= 16) recent.clear();
  recent.set(text, { length: tokens.length, counts });
  return { length: tokens.length, counts };
}

/** For each order: the n-grams of the title, those of the target, and the clipped matches. */
export function overlap(title: string, target: string): { inTitle: number; inTarget: number; matches: number }[] {
  const [written, wanted] = [ngramsOf(title), ngramsOf(target)];
  return written.counts.map((counts, order) => {
    let matches = 0;
    for (const [gram, count] of counts) matches += Math.min(count, wanted.counts[order]!.get(gram) ?? 0);
    return { inTitle: Math.max(0, written.length - order), inTarget: Math.max(0, wanted.length - order), matches };
  });
}
