import { existsSync } from "node:fs";
import { basename } from "node:path";
import { RetitleError } from "../../core/errors.js";
import type { Settings } from "../../core/settings.js";
import { isBaselineFolder } from "../../node/baseline-folder.js";
import { Progress } from "../../node/files/progress.js";
import type { Pair } from "../../node/posts/questions.js";
import type { Trainer } from "../python.js";
import type { PairFile } from "./pair-sets.js";
import { baseline } from "./systems/baseline.js";
import { copySystem } from "./systems/copy.js";
import { firstSentenceSystem } from "./systems/first-sentence.js";
import { harper, readTagNames } from "./systems/harper.js";
import { languageTool } from "./systems/languagetool.js";
import { readPredictions, type StoredPrediction } from "./systems/prediction-files.js";
import { product } from "./systems/product.js";
import type { Prediction, System, SystemOutput } from "./systems/system.js";

export interface SystemChoice extends Trainer {
  system?: string[] | undefined;
  /** `FILE` or `NAME=FILE`. The files of one name, in order, form one system. */
  predictions?: string[] | undefined;
  keepVariants?: boolean | undefined;
  settings?: string | Settings | undefined;
  beams: number;
  languagetoolPort: number;
  dictionary?: string | undefined;
}

/**
 * Every chosen system's answers for the pairs at `chosen`, or for all. Whatever can be refused is refused before the
 * first system runs, which may take minutes.
 */
export async function runSystems(
  files: readonly PairFile[],
  choice: SystemChoice,
  chosen?: readonly number[],
): Promise<SystemOutput[]> {
  const select = <Item>(items: Item[]): Item[] => chosen?.map((index) => items[index]!) ?? items;
  const allPairs = files.flatMap(({ pairs }) => pairs);
  const stored = await storedSystems(files, choice.predictions ?? []);
  const names = [...new Set(choice.system)];
  const clash = stored.find(({ name }) => name === "copy" || names.includes(name));
  if (clash)
    throw new RetitleError(`two systems are named ${clash.name}; give the predictions another name, as in NAME=FILE`);
  const systems: System[] = [];
  for (const name of names) systems.push(await openSystem(name, allPairs, choice));

  const outputs: SystemOutput[] = [];
  const pairs = select(allPairs);
  for (const [index, system] of systems.entries()) {
    const name = names[index]!;
    const progress = new Progress(name, pairs.length);
    const started = performance.now();
    const predictions: Prediction[] = [];
    for await (const prediction of system.predict(pairs)) {
      predictions.push(prediction);
      if (system.seconds === undefined) progress.update(predictions.length);
    }
    progress.finish();
    const seconds = system.seconds ?? (performance.now() - started) / 1000;
    await system.close?.();
    outputs.push({ name, settings: system.settings, predictions, seconds });
  }
  return [...outputs, ...stored.map((output) => ({ ...output, predictions: select(output.predictions) }))];
}

async function openSystem(name: string, pairs: readonly Pair[], choice: SystemChoice): Promise<System> {
  const { keepVariants = false, threads, settings } = choice;
  switch (name) {
    case "copy":
      return copySystem;
    case "first-sentence":
      return firstSentenceSystem;
    case "default":
      return product({ threads, settings }, keepVariants);
    case "rules":
      return product({ rulesOnly: true, settings }, keepVariants);
    case "languagetool":
      return languageTool(choice.languagetoolPort);
    case "harper":
      return harper(
        choice.dictionary ? await readTagNames(choice.dictionary) : pairs.flatMap(({ tags }) => tags ?? []),
      );
    default:
      if (isBaselineFolder(name)) return baseline(name, choice, choice.beams);
      if (existsSync(name)) return product({ model: name, threads, settings }, keepVariants);
      throw new RetitleError(`the system ${name} is not default, copy, rules, languagetool, harper or a model folder`);
  }
}

async function storedSystems(files: readonly PairFile[], given: readonly string[]): Promise<SystemOutput[]> {
  const pathsByName = new Map<string, string[]>();
  for (const argument of given) {
    const [, name = "predictions", path = argument] =
      (!existsSync(argument) && /^([\w .@+-]+)=(.+)$/.exec(argument)) || [];
    pathsByName.set(name, [...(pathsByName.get(name) ?? []), path]);
  }
  const outputs: SystemOutput[] = [];
  for (const [name, paths] of pathsByName) {
    // A file of predictions for each file of pairs is checked against its own, so that two errors cannot cancel.
    const parts =
      paths.length === files.length
        ? paths.map((path, index) => aligned([path], [files[index]!]))
        : [aligned(paths, files)];
    const predictions = (await Promise.all(parts)).flat();
    outputs.push({
      name,
      settings: predictions[0]?.settings ?? [...new Set(paths.map((path) => basename(path)))].join(" "),
      predictions,
    });
  }
  return outputs;
}

async function aligned(paths: readonly string[], files: readonly PairFile[]): Promise<StoredPrediction[]> {
  const pairs = files.flatMap((file) => file.pairs);
  const rows = (await Promise.all(paths.map(readPredictions))).flat();
  // An empty row is a pair with no suggestion, or just an empty row. Only the count can tell.
  const isFilled = ({ titles, title }: StoredPrediction): boolean => titles.length > 0 || title !== undefined;
  const readings = [rows.filter(isFilled), rows.slice(0, Math.max(pairs.length, rows.findLastIndex(isFilled) + 1))];
  const predictions = readings.find(({ length }) => length === pairs.length);
  if (!predictions) {
    const where = files.map(({ path }) => path).join(", ");
    throw new RetitleError(
      `there are ${readings[1]!.length} predictions in ${paths.join(", ")}, but ${pairs.length} pairs in ${where}`,
    );
  }
  const stray = predictions.find(
    ({ title }, index) => title !== undefined && title.trim() !== pairs[index]!.title.trim(),
  );
  if (stray) {
    throw new RetitleError(
      `${paths.join(", ")}, line ${stray.line}: the title is not that of the pair in the same place; give the files in the same order`,
    );
  }
  return predictions;
}
