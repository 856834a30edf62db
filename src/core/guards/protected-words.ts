import { type Guard, holdsWhole } from "./guard.js";

/** A protected word stays as the asker wrote it. */
export const protectedWords: Guard = {
  name: "protected-words",
  allows: (candidate, { title, style }) =>
    style.protectedWords.find(title.text).every(({ text }) => holdsWhole(candidate.text, text)),
};
