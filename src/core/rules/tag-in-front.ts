import { isTagged, technologyNamed } from "../lexicon/technologies.js";
import { plainWords } from "../text/words.js";
import { codeMark, type Rule } from "./rule.js";

const label = String.raw`([\w.#+-]+(?: [\w.#+-]+){0,2}?)`;
const labelled = new RegExp(
  String.raw`^(?:[[(]${label}[\])][ :-]*|${label}(?: ?: | [-–—|]+ |,? (?=how (?:to|do|can) )))(?=\S)`,
  "i",
);

export const tagInFront: Rule = {
  name: "tag-in-front",
  reason: "Took the tag off the front of the title",
  apply(text, tags) {
    const match = labelled.exec(text);
    if (!match) return text;
    const tag = match[1] ?? match[2]!;
    const rest = text.slice(match[0].length);
    const technology = technologyNamed(tag);
    const isTag = tags.includes(tag.toLowerCase().replaceAll(" ", "-"));
    if ((!technology && !isTag) || rest.split(" ").length < 3) return text;
    if (` ${plainWords(rest).join(" ")} `.includes(` ${plainWords(tag).join(" ")} `)) return rest;

    // Without a natural place for it the tag stays, since the title would otherwise lose its subject.
    if (!technology?.preposition || (technology.ambiguous && !isTagged(technology, tags))) return text;
    const [, sentence = "", stop = ""] = /^(.*?) ?([.?!]*)$/s.exec(rest) ?? [];
    return canEndInSetting(sentence) ? `${sentence} ${technology.preposition} ${tag}${stop}` : text;
  },
};

function canEndInSetting(sentence: string): boolean {
  const [first = "", ...others] = sentence.split(" ");
  const isOneClause = !/[.,:;?!(]( |$)| [-–—] |[()"]/.test(sentence);
  const continuesLabel = /^\d/.test(first) || Boolean(technologyNamed(first));
  const hasSetting = others.slice(-3, -1).some((word) => /^(?:in|on|using)$/i.test(word));
  const endsOpenly = new RegExp(`(?:\\b(?:in|on|to|for|with|of|from|at)|^${codeMark})$`, "iu").test(sentence);
  return isOneClause && !continuesLabel && !hasSetting && !endsOpenly;
}
