import { saveFile } from "../save-file.js";
import type { Progress } from "./progress.js";

const numbersShown = 8;

/** Questions by the numbers that the page shows. */
export function questionNumbers(questions: readonly number[]): string {
  const shown = questions.slice(0, numbersShown).map((question) => question + 1);
  return shown.join(", ") + (questions.length > numbersShown ? ` and ${questions.length - numbersShown} more` : "");
}

/** Saves no empty file, and an incomplete one only when the rater agrees. Tells whether it saved. */
export function saveRatings(progress: Progress): boolean {
  const count = progress.survey.questions.length;
  const left = progress.questionsIn("unrated", "partly-rated");
  if (left.length === count) {
    alert("There is nothing to save yet. A question counts once each of its titles has all four answers.");
    return false;
  }
  const warning = `The file will hold only ${count - left.length} of the ${count} questions. Not wholly rated, and so left out: ${questionNumbers(left)}.`;
  if (left.length > 0 && !confirm(`${warning}\n\nSave it all the same?`)) return false;
  const name = `ratings-${progress.rater.replace(/[^\p{L}\p{N}]+/gu, "-")}.json`;
  saveFile(name, JSON.stringify(progress.toFile(), null, 1), "application/json");
  return true;
}
