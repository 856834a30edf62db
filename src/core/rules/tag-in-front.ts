import { alsoCode } from "../lexicon/code-words.js";
import { isVerb, prepositions } from "../lexicon/english.js";
import { isTagged } from "../lexicon/technologies.js";
import { isOneClause } from "../parse/sentence.js";
import { hasSubstance, isAmong, isSmallWord, isStop, type Token, textOf } from "../parse/token.js";
import { wordSet } from "../text/words.js";
import type { Rule } from "./rule.js";

const settingWords = wordSet("in on using");
/** With one of these the label may be what the sentence speaks of, and not where it happens. */
const pointsAtLabel = wordSet(`
  it its it's vs versus difference differences compared alternative alternatives equivalent learn learning install
  installing uninstall upgrade upgrading downgrade version versions licence license`);

export const tagInFront: Rule = {
  name: "tag-in-front",
  apply({ text, tokens }, { tags, issue }) {
    const isBracketed = /^[[(]$/.test(tokens[0]?.text ?? "");
    const label = tokens[Number(isBracketed)];
    const restAt = tokens.findIndex((token, at) => at > Number(isBracketed) && token.kind !== "mark");
    if (issue || !label || label.literal || restAt < 0) return text;
    const separators = tokens.slice(Number(isBracketed) + 1, restAt);
    const rest = tokens.slice(restAt);
    const isSetApart =
      separators.some((mark) => /^[-–—:|\])]/.test(mark.text)) || /^how (?:to|do|can) /i.test(textOf(rest));
    if (!isSetApart || rest.length < 3 || !rest[0]!.gap || separators.some(({ literal }) => literal)) return text;
    if (!label.technology && !tags.includes(label.lower)) return text;
    if (rest.some(({ lower, literal }) => lower === label.lower && !literal)) return textOf(rest);

    // Without a natural place for it the tag stays, since the title would otherwise lose its subject.
    const { technology } = label;
    if (!technology?.preposition || (technology.ambiguous && !isTagged(technology, tags))) return text;
    const stop = isStop(rest.at(-1)) && !rest.at(-1)!.literal ? rest.pop()!.text : "";
    // A word that may be code could not take a capital in front.
    const opensWithCode =
      alsoCode.has(rest[0]!.text) &&
      (isAmong(rest[1], prepositions) || !isVerb(rest[0]!.text)) &&
      !isSmallWord(rest[0]);
    // In "Java: The Good Parts" the label is a part of a name.
    const continuesName = rest.slice(0, 2).every(({ kind, text }) => kind === "word" && /^[A-Z][a-z]/.test(text));
    return canEndInSetting(rest) && !opensWithCode && !continuesName
      ? `${textOf(rest)} ${technology.preposition} ${label.text}${stop}`
      : text;
  },
};

export function canEndInSetting(sentence: readonly Token[]): boolean {
  const [first, last] = [sentence[0]!, sentence.at(-1)!];
  return (
    isOneClause(sentence) &&
    sentence.filter(hasSubstance).length >= 2 &&
    !(first.kind === "number" || first.literal || last.literal || last.kind === "mark" || isSmallWord(last)) &&
    !(isVerb(last.lower) && sentence.at(-2)?.lower === "to") &&
    !sentence.slice(-4, -1).some((token) => isAmong(token, settingWords)) &&
    !sentence.some(
      (token) =>
        token.text === "," ||
        token.literal === "message" ||
        token.technology?.preposition ||
        isAmong(token, pointsAtLabel),
    )
  );
}
