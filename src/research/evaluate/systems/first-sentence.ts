import { defaultTitleLength } from "../../../core/settings.js";
import { readBody } from "../../../core/text/body.js";
import { sentences } from "../../../core/text/excerpt.js";
import type { System } from "./system.js";

export const firstSentenceSystem: System = {
  settings: `the body's first sentence, cut at ${defaultTitleLength.max} characters`,
  predict: (pairs) =>
    pairs.map((pair) => ({
      titles: sentences(readBody(pair).prose)
        .slice(0, 1)
        .map((text) => text.slice(0, defaultTitleLength.max)),
    })),
};
