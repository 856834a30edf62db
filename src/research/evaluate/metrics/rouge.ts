import { commonLength, overlap } from "../../../core/text/diff.js";
import { plainWords } from "../../../core/text/words.js";
import { type Metric, meanInPercent } from "./metric.js";

const beta = 1.2;

/** The mean ROUGE-L F-measure of the COCO caption tools, which split at each single space. */
export const rougeL: Metric = {
  key: "rougeL",
  label: "ROUGE-L",
  statistics:
    () =>
    ({ first, target }) => {
      const [written, wanted] = [first.trim().split(" "), target.trim().split(" ")];
      const common = commonLength(written, wanted);
      const [precision, recall] = [common / written.length, common / wanted.length];
      return [common === 0 ? 0 : ((1 + beta ** 2) * precision * recall) / (recall + beta ** 2 * precision)];
    },
  aggregate: meanInPercent,
};

/** The plain F-measure on lower-case words, as titles that are written from a body are usually scored. */
export const rougeLOfWords: Metric = {
  ...rougeL,
  statistics:
    () =>
    ({ first, target }) => [overlap(plainWords(first), plainWords(target))],
};
