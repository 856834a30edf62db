import type { Manifest } from "../../core/manifest.js";
import type { Trainer } from "../python.js";
import type { BaselineName, BaselineRecipe } from "./baseline-presets.js";
import type { PresetName, Recipe } from "./presets.js";
import type { TrainingData } from "./training-data.js";

export type Overrides = Partial<Recipe & BaselineRecipe>;

export interface TrainOptions extends Trainer {
  out: string;
  preset: PresetName | BaselineName;
  overrides: Overrides;
  seed: number;
  /** A model folder to continue from, in place of the backbone. */
  from?: string | undefined;
  minutes?: number | undefined;
  checkpointSeconds: number;
  resume?: boolean | undefined;
  keepWork?: boolean | undefined;
  processes: number;
  precision?: Manifest["precision"] | undefined;
}

/** The steps in which the product's model and a baseline differ. */
export interface Course {
  recipe: Recipe | BaselineRecipe;
  /** The checksum of the decoder that the run starts from, if it starts from a model. */
  continuedFrom: string | null;
  /** Writes the examples into the work folder, and gives its own fields of the trainer's job. */
  prepare(work: string, data: TrainingData): Promise<object>;
  trainerCommand: string;
  /** Makes `folder` from the best weights. `training` goes into its manifest. */
  write(work: string, folder: string, data: TrainingData, training: object): Promise<void>;
}
