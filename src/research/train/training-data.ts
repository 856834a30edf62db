import { basename, dirname, resolve } from "node:path";
import { RetitleError } from "../../core/errors.js";
import { type Fingerprint, fingerprint } from "../../node/files/hash.js";
import { readLines } from "../../node/files/text.js";
import type { Columns } from "../../node/posts/columns.js";
import { type Pair, readPairs } from "../../node/posts/questions.js";
import { isFolder, requireSplit, splitIn } from "../../node/posts/splits.js";
import { inLanguages, type LanguageChoice } from "../dataset/by-language.js";
import { holdOutQuestions, withoutQuestionsOf } from "../dataset/by-question.js";

export interface DataSources extends LanguageChoice {
  /** Pair files, or folders that hold a `train` and a `valid` file. */
  data: string[];
  valid?: string[] | undefined;
  /** Files of good titles, from which synthetic pairs are made. */
  titles?: string[] | undefined;
  tags?: string[] | undefined;
  columns?: Columns | undefined;
  seed: number;
}

export interface FileRecord extends Fingerprint {
  role: "train" | "valid" | "titles";
  /** The file's name and its folder's, which tell nothing more about the machine. */
  name: string;
  rows: number;
}

export interface TrainingData {
  train: Pair[];
  valid: Pair[];
  goodTitles: string[];
  files: FileRecord[];
}

export async function readTrainingData({
  data,
  valid,
  titles = [],
  tags,
  columns,
  seed,
  ...choice
}: DataSources): Promise<TrainingData> {
  const files: FileRecord[] = [];
  async function readAll<Item>(
    role: FileRecord["role"],
    paths: string[],
    read: (path: string) => Promise<Item[]>,
  ): Promise<Item[]> {
    const lists: Item[][] = [];
    for (const path of paths) {
      if (path === "-") throw new RetitleError("training reads files, not standard input");
      const items = await read(path);
      const name = `${basename(dirname(resolve(path)))}/${basename(path)}`;
      files.push({ role, name, rows: items.length, ...(await fingerprint(path)) });
      lists.push(items);
    }
    return lists.flat();
  }
  const readPairFile = async (path: string): Promise<Pair[]> =>
    (await readPairs(path, tags, columns)).map((pair) => ({
      ...pair,
      title: pair.title.trim(),
      edited: pair.edited.trim(),
    }));

  const trainFiles = await Promise.all(data.map((path) => requireSplit(path, "train")));
  const all = inLanguages(await readAll("train", trainFiles, readPairFile), choice);
  if (all.length === 0) throw new RetitleError("no training pairs are in the chosen languages");
  const validFiles = valid
    ? await Promise.all(valid.map((path) => requireSplit(path, "valid")))
    : data.filter(isFolder).flatMap((path) => splitIn(path, "valid") ?? []);
  const heldOut =
    validFiles.length > 0 ? await readAll("valid", validFiles, readPairFile) : holdOutQuestions(all, seed);
  const train = withoutQuestionsOf(all, heldOut);
  if (train.length === 0)
    throw new RetitleError("no pairs are left to train on once the validation questions are set aside");

  const chosenValid = inLanguages(heldOut, choice);
  if (chosenValid.length === 0) throw new RetitleError("no validation pairs are in the chosen languages");

  const heldOutTitles = new Set(heldOut.flatMap(({ title, edited }) => [title.toLowerCase(), edited.toLowerCase()]));
  const goodTitles = (await readAll("titles", titles, readTitles)).filter(
    (title) => !heldOutTitles.has(title.toLowerCase()),
  );
  return { train, valid: chosenValid, goodTitles, files };
}

/** A title a line, alone or after an id and a tab. */
async function readTitles(path: string): Promise<string[]> {
  const titles: string[] = [];
  for await (const line of readLines(path)) {
    const title = line?.replace(/^\d*\t/, "").trim() ?? "";
    if (title.includes(" ") && title.length <= 150) titles.push(title);
  }
  if (titles.length === 0) throw new RetitleError(`${path} holds no titles; it needs one a line`);
  return titles;
}
