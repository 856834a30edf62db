import { RetitleError } from "../../core/errors.js";
import { withoutPrefix } from "../../core/text/issue-title.js";
import { languageOf } from "../../core/text/language.js";
import { nameInReports } from "../../node/files/text.js";
import type { Columns } from "../../node/posts/columns.js";
import { type Pair, readPairs } from "../../node/posts/questions.js";
import { requireSplit } from "../../node/posts/splits.js";

export interface PairFile {
  path: string;
  /** The file's name and its folder's. */
  name: string;
  pairs: Pair[];
}

/** A part of the pairs that gets its own row, as indices into all of them. */
export interface Group {
  name: string;
  members: number[];
}

/** A folder stands for its test split. */
export async function readPairFiles(paths: readonly string[], tags?: string[], columns?: Columns): Promise<PairFile[]> {
  const files: PairFile[] = [];
  for (const given of paths) {
    const path = await requireSplit(given, "test");
    files.push({
      path,
      name: nameInReports(path),
      pairs: await readPairs(path, tags, columns),
    });
  }
  return files;
}

export function groupsBy(names: readonly string[]): Group[] {
  const groups = new Map<string, number[]>();
  for (const [index, name] of names.entries()) {
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name)!.push(index);
  }
  return [...groups].map(([name, members]) => ({ name, members }));
}

export function groupsOf(files: readonly PairFile[], by: "file" | "language"): Group[] {
  const nameOf = (file: PairFile): string =>
    files.some((other) => other !== file && other.name === file.name) ? file.path : file.name;
  return groupsBy(
    files.flatMap((file) =>
      file.pairs.map((pair) => (by === "file" ? nameOf(file) : (languageOf(pair.tags) ?? "other"))),
    ),
  );
}

/** Every pair needs a body, since leaving one out would change the result. */
export function withTitlesBlanked(file: PairFile): PairFile {
  const bare = file.pairs.findIndex(({ body }) => !body?.trim());
  if (bare >= 0) throw new RetitleError(`pair ${bare + 1} of ${file.path} has no body to write a title from`);
  return { ...file, pairs: file.pairs.map(blanked) };
}

/** An issue's prefix is the tracker's, and is not to be had from the body. */
function blanked(pair: Pair): Pair {
  return { ...pair, title: "", edited: (pair.kind === "issue" && withoutPrefix(pair.edited)) || pair.edited };
}
