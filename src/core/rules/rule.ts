/** In the text that a rule sees, each piece of code is this one character. A rule must keep them all, in order. */
export const codeMark = "\u{E000}";

export interface Rule {
  name: string;
  reason: string;
  apply(text: string, tags: readonly string[]): string;
}

/** Before and after a whole word of prose. A hyphen or an apostrophe inside a word does not end it. */
export const wordStart = String.raw`(?<![^\s(\[/,])`;
export const wordEnd = String.raw`(?![^\s)\]/,.:;?!])`;
