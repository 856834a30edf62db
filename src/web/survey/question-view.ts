import { scaleNames, topScore } from "../../core/survey.js";
import { element } from "../element.js";
import { type Aspect, answerName, type Progress } from "./progress.js";

const yesOrNo = new Map([
  ["1", "Yes"],
  ["0", "No"],
]);
const scores = new Map(Array.from({ length: topScore + 1 }, (_, score) => [String(score), String(score)]));

export function questionView(progress: Progress, question: number): HTMLElement {
  const { title, reference, prose, code, tags, candidates } = progress.survey.questions[question]!;

  const choice = (candidate: number, aspect: Aspect, options: Map<string, string>): HTMLElement => {
    const name = answerName(question, candidate, aspect);
    const buttons = [...options].map(([value, label]) => {
      const checked = progress.get(name) === value;
      const input = element("input", {
        type: "radio",
        name,
        value,
        checked,
        onchange: () => progress.set(name, value),
      });
      return element("label", {}, input, element("span", {}, label));
    });
    return element("fieldset", {}, element("legend", {}, aspect), ...buttons);
  };

  const body = element(
    "div",
    { className: "body", tabIndex: 0 },
    ...prose.split("\n").map((text) => element("p", {}, text)),
  );
  if (code) body.append(element("pre", {}, code));
  return element(
    "article",
    {},
    element("h2", { tabIndex: -1 }, `Question ${question + 1} of ${progress.survey.questions.length}`),
    element(
      "dl",
      {},
      ...[element("dt", {}, "Original title"), element("dd", {}, title)],
      ...[element("dt", {}, "Editor's title"), element("dd", {}, reference)],
      ...(tags.length > 0 ? [element("dt", {}, "Tags"), element("dd", { className: "tags" }, tags.join(", "))] : []),
    ),
    prose || code ? body : "",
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
