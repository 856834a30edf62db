import { type Survey, scales, topScore } from "../../core/survey.js";
import { element } from "../element.js";
import { saveFile } from "../save-file.js";
import { Progress } from "./progress.js";
import { questionView } from "./question-view.js";

const survey: Survey = JSON.parse(document.getElementById("data")!.textContent);
const progress = new Progress(survey);
const count = survey.questions.length;
let current = Number(progress.get("question") ?? 0);

const rater = element("input", {
  value: progress.get("rater") ?? "",
  required: true,
  pattern: ".*\\S.*",
  maxLength: 60,
});
rater.addEventListener("input", () => progress.set("rater", rater.value));
const main = element("main", { onchange: showStatus });
const status = element("span", { role: "status" });
const previous = element("button", { onclick: () => show(current - 1) }, "Previous");
const next = element("button", { onclick: () => show(current + 1) }, "Next");
const unrated = element("button", { onclick: () => show(unfinished()[0] ?? current) }, "First unrated");

function unfinished(): number[] {
  return [...survey.questions.keys()].filter((question) => !progress.isDone(question));
}

function showStatus(): void {
  const left = unfinished().length;
  const warning = progress.isStored ? "" : " This browser stores nothing, so save before you leave.";
  status.textContent = `${count - left} of ${count} rated.${left === 0 ? " Save your ratings and send the file back." : ""}${warning}`;
  unrated.disabled = left === 0;
}

function show(question: number): void {
  current = question;
  progress.set("question", String(question));
  main.replaceChildren(questionView(progress, question));
  previous.disabled = question === 0;
  next.disabled = question === count - 1;
  showStatus();
  if (progress.get("rater")) main.querySelector("h2")?.focus();
}

function save(): void {
  if (!rater.reportValidity()) return;
  const file = progress.toFile();
  const name = `ratings-${file.rater.replace(/[^\p{L}\p{N}]+/gu, "-")}.json`;
  saveFile(name, JSON.stringify(file, null, 1), "application/json");
}

function startOver(): void {
  if (!confirm("Erase the ratings in this browser? Files that you saved are kept.")) return;
  progress.clear();
  rater.value = "";
  show(0);
}

const aspects = { improved: "Is it a better title than the original?", ...scales };
document.body.append(
  element(
    "header",
    {},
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
    element("label", {}, "Your name or code ", rater),
    element("button", { onclick: startOver }, "Start over"),
  ),
  main,
  element(
    "footer",
    {},
    previous,
    next,
    unrated,
    status,
    element("button", { className: "primary", onclick: save }, "Save ratings"),
  ),
);
show(current);
