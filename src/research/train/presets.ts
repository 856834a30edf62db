import type { InputShape } from "../../core/text/model-input.js";

export interface Recipe extends InputShape {
  /** A T5 on Hugging Face, or a folder that holds one. */
  backbone: string;
  /** The vocabulary is pruned to this many pieces. */
  pieces: number;
  /** Each feed-forward layer is narrowed to this many units, unless it is null. */
  feedForwardUnits: number | null;
  outputTokens: number;
  /** At most this many are made for pretraining, when good titles are given. */
  syntheticPairs: number;
  /** The share of large edits that each epoch keeps, once pretraining has shown them all. */
  largeEdits: number;
  epochs: number;
  batchSize: number;
  /** The step size as a share of each weight tensor's own scale. */
  learningRate: number;
  dropout: number;
  /** Training stops after this many validations in a row that bring no new best. */
  patience: number;
  /** How often an example is varied, so that the model meets every kind of question that users bring. */
  variation: {
    /** An added example that maps the final title to itself, from which the verdict is learned. */
    finalTitle: number;
    noLanguage: number;
    noBody: number;
    /** An added example, for a large edit, that writes the title from the body alone. */
    noTitle: number;
    /** A word is hidden in a slot, as words in other scripts are. */
    slot: number;
  };
}

export const presets = {
  small: {
    backbone: "google-t5/t5-small",
    pieces: 16_000,
    feedForwardUnits: 1280,
    inputTokens: 72,
    errorFirst: true,
    outputTokens: 64,
    syntheticPairs: 100_000,
    largeEdits: 0.25,
    epochs: 2,
    batchSize: 32,
    learningRate: 2e-3,
    dropout: 0.1,
    patience: 3,
    variation: { finalTitle: 0.2, noLanguage: 0.05, noBody: 0.1, noTitle: 0.5, slot: 0.03 },
  },
  paper: {
    backbone: "google-t5/t5-base",
    pieces: 32_100,
    feedForwardUnits: null,
    inputTokens: 512,
    errorFirst: false,
    outputTokens: 48,
    syntheticPairs: 200_000,
    largeEdits: 1,
    epochs: 10,
    batchSize: 16,
    learningRate: 5e-4,
    dropout: 0.1,
    patience: 5,
    variation: { finalTitle: 0, noLanguage: 0, noBody: 0, noTitle: 0, slot: 0.03 },
  },
} satisfies Record<string, Recipe>;

export type PresetName = keyof typeof presets;
