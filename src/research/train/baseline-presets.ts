import type { BaselineInput } from "../dataset/baseline-input.js";

export interface BaselineRecipe extends BaselineInput {
  network: "lstm" | "lstm-copy" | "transformer" | "pretrained" | "pretrained-encoder";
  /** A checkpoint on Hugging Face, or a folder that holds one. A network without one is trained on whole words. */
  backbone?: string;
  /** The size of whatever is not pretrained. */
  layers?: number;
  width?: number;
  words?: number;
  outputTokens: number;
  epochs: number;
  batchSize: number;
  /** Adam's step size at its peak. */
  learningRate: number;
  patience: number;
}

const paperText = { input: "both", inputTokens: 512, outputTokens: 48 } as const;
const fromScratch = { ...paperText, width: 512, words: 50_000, epochs: 30, batchSize: 32, patience: 5 };
const fineTuned = { ...paperText, network: "pretrained", epochs: 10, batchSize: 16, patience: 5 } as const;

/** The systems that the paper compares. It gives only the lengths, so the rest are each network's customary values. */
export const baselinePresets = {
  qetra: { ...fineTuned, backbone: "google-t5/t5-base", learningRate: 5e-4 },
  codet5: { ...fineTuned, backbone: "Salesforce/codet5-base", learningRate: 1e-4 },
  bart: { ...fineTuned, backbone: "facebook/bart-base", learningRate: 5e-5 },
  codebert: {
    ...fineTuned,
    network: "pretrained-encoder",
    backbone: "microsoft/codebert-base",
    layers: 6,
    learningRate: 2e-4,
  },
  nmt: { ...fromScratch, network: "lstm", layers: 2, learningRate: 1e-3 },
  "bilstm-cc": { ...fromScratch, network: "lstm-copy", layers: 2, learningRate: 1e-3 },
  transformer: { ...fromScratch, network: "transformer", layers: 6, learningRate: 3e-4 },
} satisfies Record<string, BaselineRecipe>;

export type BaselineName = keyof typeof baselinePresets;

export function isBaselineName(name: string): name is BaselineName {
  return Object.hasOwn(baselinePresets, name);
}
