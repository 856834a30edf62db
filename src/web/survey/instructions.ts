import { scales, topScore } from "../../core/survey.js";
import { element } from "../element.js";

const aspects = { improved: "Is it a better title than the original?", ...scales };

export function instructions(): HTMLElement[] {
  return [
    element("h1", {}, "Rate question titles"),
    element(
      "p",
      {},
      `Judge each proposed title. On the three scales, 0 is worst and ${topScore} is best. Nothing is sent anywhere.`,
    ),
    element(
      "dl",
      { className: "aspects" },
      ...Object.entries(aspects).flatMap(([name, text]) => [element("dt", {}, name), element("dd", {}, text)]),
    ),
  ];
}
