import { type Survey, scaleNames, topScore } from "../../core/survey.js";
import { bodyView } from "../body-view.js";
import { element } from "../element.js";
import { type Aspect, answerName } from "./progress.js";

const yesOrNo = new Map([
  ["1", "Yes"],
  ["0", "No"],
]);
const scores = new Map(Array.from({ length: topScore + 1 }, (_, score) => [String(score), String(score)]));

/** A question with nothing chosen. Each radio button is named after the answer that it gives. */
export function questionView({ questions }: Survey, question: number): HTMLElement {
  const { title, reference, body, tags, candidates } = questions[question]!;

  const choice = (candidate: number, aspect: Aspect, options: Map<string, string>): HTMLElement => {
    const name = answerName(question, candidate, aspect);
    const buttons = [...options].map(([value, label]) =>
      element("label", {}, element("input", { type: "radio", name, value }), element("span", {}, label)),
    );
    return element("fieldset", { className: "choice" }, element("legend", {}, aspect), ...buttons);
  };

  return element(
    "article",
    {},
    element("h2", { tabIndex: -1 }, `Question ${question + 1} of ${questions.length}`),
    element(
      "dl",
      {},
      ...[element("dt", {}, "Original title"), element("dd", {}, title)],
      ...[element("dt", {}, "Editor's title"), element("dd", {}, reference)],
      ...(tags.length > 0 ? [element("dt", {}, "Tags"), element("dd", { className: "tags" }, tags.join(", "))] : []),
    ),
    // The box scrolls, so it takes the keyboard's focus.
    body.length > 0 ? element("div", { className: "body", tabIndex: 0 }, ...bodyView(body)) : "",
    ...candidates.map((candidate, index) =>
      element(
        "fieldset",
        { className: "candidate" },
        element("legend", {}, candidate),
        choice(index, "improved", yesOrNo),
        ...scaleNames.map((scale) => choice(index, scale, scores)),
      ),
    ),
  );
}
