import { defaultStyle, type HouseStyle } from "../house-style.js";
import { applyRules } from "../rules/apply-rules.js";
import { noise } from "../rules/noise.js";
import type { Body } from "../text/body.js";
import { type CodeSpan, codeSpans } from "../text/code-spans.js";
import { plainWords } from "../text/words.js";

/** A title with the readings of it that several guards need. */
export interface ParsedTitle {
  text: string;
  words: string[];
  code: CodeSpan[];
}

/** What a candidate is checked against. */
export interface Original {
  title: ParsedTitle;
  tags: readonly string[];
  style: HouseStyle;
  /** The words of the title that are not noise, such as "plz". */
  meantWords: string[];
  /** The body's prose and code, and the tags. */
  context: string;
  contextWords: ReadonlySet<string>;
  /** The words of the body's code blocks. */
  codeWords: ReadonlySet<string>;
}

export interface Guard {
  name: string;
  allows(candidate: ParsedTitle, original: Original): boolean;
}

export function parseTitle(text: string): ParsedTitle {
  return { text, words: plainWords(text), code: codeSpans(text) };
}

export function originalOf(title: string, body: Body, tags: readonly string[], style = defaultStyle): Original {
  const context = [body.prose, body.code, ...tags].join("\n");
  return {
    title: parseTitle(title),
    tags,
    style,
    meantWords: plainWords(applyRules(title, tags, [noise]).title),
    context,
    contextWords: new Set(plainWords(context)),
    codeWords: new Set(plainWords(body.code)),
  };
}

/** Whether `part` stands in `text` other than as a piece of a longer name. */
export function holdsWhole(text: string, part: string): boolean {
  const isNameCharacter = (character = ""): boolean => /[\p{L}\p{N}_]/u.test(character);
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) {
    const joinsLeft = isNameCharacter(part[0]) && isNameCharacter(text[at - 1]);
    const joinsRight = isNameCharacter(part.at(-1)) && isNameCharacter(text[at + part.length]);
    if (!joinsLeft && !joinsRight) return true;
  }
  return false;
}
