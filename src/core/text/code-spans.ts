import { technologyNamed } from "../lexicon/technologies.js";
import { isFunctionWord } from "./words.js";

export interface CodeSpan {
  start: number;
  end: number;
  text: string;
  /** `quoted` is the text between backticks or quotation marks. */
  kind: "quoted" | "identifier";
}

const quoted =
  /(`+)([^`]+)\1|"([^"]+)"|“([^”]+)”|(?<![\p{L}\p{N}])['‘]((?:[^'’]|(?<=\p{L})['’](?=\p{L}))+)['’](?![\p{L}\p{N}])/gu;
const codeSigns =
  /[_$@#%&*+=<>[\]{}()\\|~^/;]|::|\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}|[\p{L}\p{N}][.:,]\p{L}|\p{L}[.:]\p{N}|^[-.:!]+\p{L}|\.\.\.\S|\p{L}\p{N}/u;
const sentenceMarks = /^[-–—:,.?!&+/|]$|^(?:--|->|\.{2,}|[?!]+)$/;
const symbolNouns = /^(?:operators?|symbols?|signs?|characters?|syntax|means?|do|does)\b/i;
const comparedOperator = /^(?:[&+/|]|->|--) (?:vs\.?|versus|and|or)$/;
const proseWithSigns =
  /^(?:and\/or|e\.g|i\.e|\p{L}+\(s\)|\[(?:solved|closed|duplicate|resolved|fixed|answered|help|urgent)\])$/iu;

/** The parts of a title that nothing may alter: what is quoted, and every word that looks like code. */
export function codeSpans(title: string): CodeSpan[] {
  const spans: CodeSpan[] = [];
  const unquoted = title.replace(quoted, (whole: string, ticks: string | undefined, ...groups: unknown[]) => {
    const margin = ticks?.length ?? 1;
    const start = (groups.find((group) => typeof group === "number") as number) + margin;
    const text = whole.slice(margin, -margin);
    // In x["key"] the quotation is a part of a longer piece of code.
    if (/[^\s(]\S?[[(=]$|\w[[(=]$/.test(title.slice(0, start - margin))) return whole.replace(/\s/g, "_");
    spans.push({ start, end: start + text.length, text, kind: "quoted" });
    return '"'.repeat(whole.length);
  });

  const words = [...unquoted.matchAll(/\S+/g)];
  for (const [index, { 0: word, index: wordStart }] of words.entries()) {
    const isSymbol = !/[\p{L}\p{N}"]/u.test(word);
    if (isSymbol && isPunctuation(word, words[index - 1]?.[0], words[index + 1]?.[0])) continue;
    const [from, to] = isSymbol
      ? [0, word.replace(/(?<=[^?!.,])[?,]$|(?<=\))\.$/, "").length]
      : withoutPunctuation(word);
    const [start, end] = [wordStart + from, wordStart + to];
    const overlapsQuote = spans.some((span) => span.kind === "quoted" && span.start < end && start < span.end);
    if (!overlapsQuote && (isSymbol || looksLikeCode(word.slice(from, to)))) {
      spans.push({ start, end, text: title.slice(start, end), kind: "identifier" });
    }
  }
  return spans.sort((a, b) => a.start - b.start);
}

/** A dash between phrases is punctuation; the signs in "What does ? mean" and "BigInt / vs div" are subjects. */
function isPunctuation(symbol: string, before: string | undefined, after: string | undefined): boolean {
  if (/^[()]\W?$/.test(symbol)) return symbol !== "()";
  if (!sentenceMarks.test(symbol) || symbolNouns.test(after ?? "")) return false;
  if (after === undefined) return !/^(?:and|or|of|vs\.?|operator|an?|the)$/i.test(before ?? "");
  if (comparedOperator.test(`${symbol} ${after}`)) return false;
  const isOperand = (word = ""): boolean => /^[a-z\d]$/.test(word) || /^\W+$/.test(word);
  const afterFunctionWord = isFunctionWord(before ?? "") && !/^(?:it|this|that|me|them|up|one)$/i.test(before ?? "");
  return !afterFunctionWord && !isOperand(before) && !isOperand(after);
}

/** Where a word begins and ends, without the sentence's brackets and stops. The brackets of `run()` are its own. */
function withoutPunctuation(word: string): [number, number] {
  let from = /^["'“‘]*/.exec(word)![0].length;
  let to = word.length;
  const surplus = (open: string, close: string): number =>
    word.slice(from, to).split(open).length - word.slice(from, to).split(close).length;
  while (from < to) {
    const inner = word.slice(from + 1, to - 1);
    if (/[.,;:!?"”]/.test(word[to - 1]!) || (/['’]/.test(word[to - 1]!) && !word.slice(from, to - 1).includes("'")))
      to -= 1;
    else if (/['’]s$/.test(word.slice(from, to))) to -= 2;
    else if (word[to - 1] === ")" && surplus("(", ")") < 0) to -= 1;
    else if (word[from] === "(" && (surplus("(", ")") > 0 || (word[to - 1] === ")" && !inner.includes(")")))) from += 1;
    else if (word[from] === "[" && word[to - 1] === "]" && technologyNamed(inner)) [from, to] = [from + 1, to - 1];
    else break;
  }
  return [from, to];
}

function looksLikeCode(word: string): boolean {
  if (!codeSigns.test(word) || proseWithSigns.test(word)) return false;
  // A name with its version, such as python3, or a list of names, such as html/css.
  const isName = (part: string): boolean =>
    Boolean(technologyNamed(part) ?? technologyNamed(part.replace(/-?\d[\d.x]*\+?$/, "")));
  return (
    !word
      .replace(/^\[(?=.*[^\]]$)|(?<=^[^[]*)\]$/, "")
      .split(/[/,]/)
      .every(isName) && !/^\d[\d.]*(?:x|\+|%)?$/.test(word)
  );
}
