import { type Guard, holdsWhole, type ParsedTitle } from "./guard.js";

const withoutCall = (text: string): string => text.replace(/(?<=\w)\(\)$/, "");

/** Code and quotations stay character for character, and new code must come from the question. */
export const code: Guard = {
  name: "code",
  allows(candidate, { title, context }) {
    const identifiers = candidate.code.filter(({ kind }) => kind === "identifier").map(({ text }) => text);
    const isKept = title.code.every(({ text, kind }) =>
      kind === "quoted"
        ? holdsWhole(candidate.text, text) &&
          !candidate.code.some((span) => span.text !== text && span.text.trim() === text)
        : candidate.code.some((span) => span.text === text || span.text === `${text}()`),
    );
    const isInQuestion = (text: string): boolean => holdsWhole(title.text, text) || holdsWhole(context, text);
    const keepsBackticks =
      title.text.split("`").length === candidate.text.split("`").length &&
      (title.text.match(/`[^`]+`/g) ?? []).every((marked) => candidate.text.includes(marked));
    return isKept && keepsBackticks && keepsOrder(candidate, title) && identifiers.map(withoutCall).every(isInQuestion);
  },
};

/** "parseInt before toFixed" is another question than "toFixed before parseInt". */
function keepsOrder(candidate: ParsedTitle, title: ParsedTitle): boolean {
  let from = 0;
  return title.code.every(({ text }) => {
    from = candidate.text.indexOf(text, from) + 1;
    return from > 0;
  });
}
