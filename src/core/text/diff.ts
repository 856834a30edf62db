import { diffArrays } from "diff";

/** A run of tokens that differs: `before[from..to]` became `after[intoFrom..intoTo]`. */
export interface Hunk {
  from: number;
  to: number;
  intoFrom: number;
  intoTo: number;
}

/** Words, each with the space before it. Stops and commas at a word's end are tokens of their own. */
export function diffTokens(title: string): string[] {
  return title.match(/\s*(?:\S*[^\s?!.,:;]|[?!.,:;]+)/g) ?? [];
}

export function hunksBetween<Item>(
  before: readonly Item[],
  after: readonly Item[],
  isSame: (a: Item, b: Item) => boolean = Object.is,
): Hunk[] {
  const hunks: Hunk[] = [];
  let [to, intoTo, isOpen] = [0, 0, false];
  for (const { added, removed, count } of diffArrays([...before], [...after], { comparator: isSame })) {
    if (!isOpen && (added || removed)) hunks.push({ from: to, to, intoFrom: intoTo, intoTo });
    [to, intoTo, isOpen] = [to + (added ? 0 : count), intoTo + (removed ? 0 : count), added || removed];
    if (isOpen) Object.assign(hunks.at(-1)!, { to, intoTo });
  }
  return hunks;
}

export interface DiffPart {
  removed: string;
  added: string;
  /** Text that both titles share, and that follows the change. */
  kept: string;
}

/** Two titles as changes and the text between them. A word that only changed case or spacing is its own change. */
export function diffTitles(before: string, after: string): DiffPart[] {
  const [old, fresh] = [diffTokens(before), diffTokens(after)];
  const fold = (token: string): string => token.trim().toLowerCase();
  const hunks = hunksBetween(old.map(fold), fresh.map(fold));
  const parts: DiffPart[] = [];
  let [i, j] = [0, 0];
  for (const hunk of [...hunks, undefined]) {
    for (; i < (hunk?.from ?? old.length); i++, j++) {
      const [was, now] = [old[i]!, fresh[j]!];
      const isSame = i === 0 || j === 0 ? was.trim() === now.trim() : was === now;
      if (!isSame) parts.push({ removed: was, added: now, kept: "" });
      else if (parts.length > 0) parts.at(-1)!.kept += now;
      else parts.push({ removed: "", added: "", kept: now });
    }
    if (!hunk) break;
    parts.push({ removed: old.slice(i, hunk.to).join(""), added: fresh.slice(j, hunk.intoTo).join(""), kept: "" });
    [i, j] = [hunk.to, hunk.intoTo];
  }
  return parts;
}

/** The length of a longest common subsequence. */
export function commonLength(a: readonly string[], b: readonly string[]): number {
  const row = new Uint16Array(b.length + 1);
  for (const item of a) {
    for (let j = 1, diagonal = 0; j <= b.length; j++) {
      const above = row[j]!;
      row[j] = item === b[j - 1] ? diagonal + 1 : Math.max(above, row[j - 1]!);
      diagonal = above;
    }
  }
  return row[b.length]!;
}

/** Twice the longest common subsequence, over both lengths. On words, this is ROUGE-L. */
export function overlap(a: readonly string[], b: readonly string[]): number {
  return a.length + b.length === 0 ? 1 : (2 * commonLength(a, b)) / (a.length + b.length);
}

/** The paper's similarity. */
export function characterSimilarity(a: string, b: string): number {
  return overlap([...a], [...b]);
}
