import { technologyNamed } from "../lexicon/technologies.js";
import { codeSpans } from "../text/code-spans.js";
import { characterSimilarity, diffTitles } from "../text/diff.js";
import { contentWords, isFunctionWord, plainWords, stem } from "../text/words.js";
import type { Edit, EditKind } from "./kinds.js";

/** What changed between two titles, piece by piece. A title that keeps little of its wording is one rewrite. */
export function editsBetween(before: string, after: string): Edit[] {
  if (isRewrite(before, after)) return [{ kind: "rewrite", from: before, to: after }];
  return diffTitles(before, after)
    .filter(({ removed, added }) => removed !== added)
    .flatMap(({ removed, added }) => splitOffStop(removed, added))
    .map(([removed, added]) => {
      const [from, to] = removed.trim() === added.trim() ? [removed, added] : [removed.trim(), added.trim()];
      return { kind: kindOf(from, to, before), from, to };
    });
}

/** The kind that names a whole edit: that of its largest change of wording, if it has one. */
export function mainKind(before: string, after: string): EditKind {
  const weight = ({ kind, from, to }: Edit): number =>
    (kind === "fix-spelling" || kind === "remove-symbols" ? 0 : 1000) + from.length + to.length;
  return editsBetween(before, after).sort((a, b) => weight(b) - weight(a))[0]?.kind ?? "other";
}

/** " in Python?" is a technology and a question mark. */
function splitOffStop(removed: string, added: string): [string, string][] {
  const [from, to] = [removed, added].map((text) => text.replace(/\s*[.?!]+$/, "")) as [string, string];
  const stops: [string, string] = [removed.slice(from.length), added.slice(to.length)];
  return from !== to && stops[0] !== stops[1] ? [[from, to], stops] : [[removed, added]];
}

function isRewrite(before: string, after: string): boolean {
  const [old, fresh] = [before, after].map((title) => new Set(contentWords(title).map(stem))) as [
    Set<string>,
    Set<string>,
  ];
  const shared = [...old].filter((word) => fresh.has(word)).length;
  const replacesWords = shared < old.size && shared < fresh.size;
  return (
    before === "" ||
    (replacesWords && (2 * shared) / (old.size + fresh.size) < 0.45 && characterSimilarity(before, after) < 0.7)
  );
}

function kindOf(from: string, to: string, title: string): EditKind {
  const [oldWords, newWords] = [plainWords(from), plainWords(to)];
  if (newWords.length === 0 && (oldWords.length === 0 ? !to : /^\(?https?:\S+$/.test(from))) return "remove-symbols";
  if (oldWords.join("") === newWords.join("")) return "fix-spelling";

  const [lost, gained] = [unmatched(from, to), unmatched(to, from)];
  if (lost.length > 0 && (gained.length > 0 || newWords.some(isFunctionWord))) return "refine";
  if (gained.length > 0) return namesOnlyTechnology(gained, to) ? "add-technology" : "add-detail";
  if (lost.length > 0) {
    const isErrorDetail = /error|exception|warning/i.test(title) && (codeSpans(from).length > 0 || /\d/.test(from));
    return isErrorDetail ? "remove-error-detail" : "remove-words";
  }
  if (/\b(?:how|why|what)\b/i.test(`${from} ${to}`)) return "refine";
  return newWords.length === 0 && oldWords.length > 1 ? "remove-words" : "fix-spelling";
}

/** The content words of a phrase that the other has in no spelling. */
function unmatched(phrase: string, other: string): string[] {
  const others = plainWords(other);
  return contentWords(phrase).filter((word) =>
    word.length > 1 || technologyNamed(word) || /\d/.test(word)
      ? !others.some((old) => stem(old) === stem(word) || characterSimilarity(old, word) >= 0.7)
      : false,
  );
}

function namesOnlyTechnology(words: string[], phrase: string): boolean {
  const bare = phrase
    .replace(/^(?:in|on|with|using|for) /i, "")
    .replace(/[()[\]:]| [\d.]+$/g, "")
    .trim();
  const names = words.filter((word) => !/^\d/.test(word));
  return Boolean(technologyNamed(bare)) || (names.length > 0 && names.every((word) => technologyNamed(word)));
}
