import type { Pair } from "../../../node/posts/questions.js";

export interface Prediction {
  /** Best first. */
  titles: string[];
  /** The verdict on the original title and on the final one, from systems that give verdicts. */
  editProbability?: number | undefined;
  finalEditProbability?: number | undefined;
}

/** A system's answers, one for each pair in order. */
export interface SystemOutput {
  name: string;
  /** What it takes to run the same system again: its version and settings. */
  settings: string;
  /** The name and checksum of a site's settings, if any applied. */
  settingsFile?: string | undefined;
  predictions: Prediction[];
  /** What the answers took, without loading. Stored predictions do not say. */
  seconds?: number;
}

export interface System extends Pick<SystemOutput, "settings" | "settingsFile"> {
  predict(pairs: readonly Pair[]): Iterable<Prediction> | AsyncIterable<Prediction>;
  /** Set before the first answer by a system that works elsewhere, and keeps its own time and progress. */
  seconds?: number;
  close?(): Promise<void>;
}

/** A system with nothing to suggest leaves the title as it is. */
export function titlesOf(pair: Pair, { titles }: Prediction): string[] {
  return titles.length > 0 ? titles : [pair.title];
}

/** The paper's model often hands the title back, which no user would call a suggestion. */
export function withoutCopies(output: SystemOutput, pairs: readonly Pair[]): SystemOutput {
  const predictions = output.predictions.map((prediction, at) => ({
    ...prediction,
    titles: prediction.titles.filter((title) => title !== pairs[at]!.title),
  }));
  return { ...output, settings: `${output.settings}, copies dropped`, predictions };
}
