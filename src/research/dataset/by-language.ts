import { RetitleError } from "../../core/errors.js";
import { languageOf } from "../../core/text/language.js";
import type { Pair } from "../../node/posts/questions.js";
import { withoutQuestionsOf } from "./by-question.js";

/** Languages are named by their tags. */
export interface LanguageChoice {
  languages?: string[] | undefined;
  leaveOut?: string[] | undefined;
}

function languagesNamed(tags: readonly string[]): Set<string | undefined> {
  const unknown = tags.find((tag) => !languageOf([tag]));
  if (unknown !== undefined) throw new RetitleError(`${unknown} is not the tag of a language, as python or c# is`);
  return new Set(tags.map((tag) => languageOf([tag])));
}

export function isInLanguages({ languages, leaveOut = [] }: LanguageChoice): (post: Pick<Pair, "tags">) => boolean {
  const wanted = languages && languagesNamed(languages);
  const unwanted = languagesNamed(leaveOut);
  return ({ tags = [] }) =>
    (wanted?.has(languageOf(tags)) ?? true) && !tags.some((tag) => unwanted.has(languageOf([tag])));
}

/** A question that is left out under one of its tags is left out under all. */
export function inLanguages(pairs: readonly Pair[], choice: LanguageChoice): Pair[] {
  const isAllowed = isInLanguages({ leaveOut: choice.leaveOut });
  return withoutQuestionsOf(
    pairs.filter(isInLanguages(choice)),
    pairs.filter((pair) => !isAllowed(pair)),
  );
}
