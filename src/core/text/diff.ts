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

/** The differences around a longest common subsequence. */
export function hunksBetween(before: readonly string[], after: readonly string[]): Hunk[] {
  const width = after.length + 1;
  const common = new Uint16Array((before.length + 1) * width);
  for (let i = before.length - 1; i >= 0; i--) {
    for (let j = after.length - 1; j >= 0; j--) {
      common[i * width + j] =
        before[i] === after[j]
          ? common[(i + 1) * width + j + 1]! + 1
          : Math.max(common[(i + 1) * width + j]!, common[i * width + j + 1]!);
    }
  }
  const hunks: Hunk[] = [];
  let open: Hunk | undefined;
  for (let i = 0, j = 0; i < before.length || j < after.length; ) {
    if (i < before.length && before[i] === after[j]) {
      [i, j, open] = [i + 1, j + 1, undefined];
      continue;
    }
    if (!open) {
      open = { from: i, to: i, intoFrom: j, intoTo: j };
      hunks.push(open);
    }
    if (j === after.length || (i < before.length && common[(i + 1) * width + j]! >= common[i * width + j + 1]!)) i += 1;
    else j += 1;
    [open.to, open.intoTo] = [i, j];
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

/** The paper's similarity: twice the longest common subsequence of characters, over both lengths. */
export function characterSimilarity(a: string, b: string): number {
  const [first, second] = [[...a], [...b]];
  return first.length + second.length === 0 ? 1 : (2 * commonLength(first, second)) / (first.length + second.length);
}
