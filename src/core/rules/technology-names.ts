import { isTagged, type Technology, technologyNamed } from "../lexicon/technologies.js";
import { isFunctionWord } from "../text/words.js";
import type { Rule } from "./rule.js";

const longestName = 3;
const word = /(?<![^\s([/,])\.?[A-Za-z\d](?:[A-Za-z\d#+]|[.-](?=[A-Za-z\d]))*(?=['’]s\b|[\s)\]/,.:;?!]|$)/g;

// After these words a name is a module or a program, as in "import json" or "No module named numpy".
const commandBefore =
  /(?:\b(?:named|sudo|require|brew install|pip3? install|npm install|apt(?:-get)? install)|(?<!\bto |^)\bimport) $/i;
const commandAfter = /^ (?:-+\u{E000}|artisan\b)|^: (?:command )?not found|^ is not (?:defined|recognized)/u;
const settingBefore = /\b(?:in|with|using|on|for) $/i;

export const technologyNames: Rule = {
  name: "technology-names",
  reason: "Spelled technology names as their makers do",
  apply(text, tags) {
    const words = [...text.matchAll(word)].map(({ index, 0: found }) => ({ start: index, end: index + found.length }));
    let fixed = "";
    let copied = 0;
    for (const [first, { start }] of words.entries()) {
      if (start < copied) continue;
      for (const { end } of words.slice(first, first + longestName).reverse()) {
        const technology = technologyNamed(text.slice(start, end));
        if (!technology) continue;
        const isName = namesTechnology(technology, text.slice(0, start), text.slice(end), tags);
        fixed += text.slice(copied, start) + (isName ? technology.name : text.slice(start, end));
        copied = end;
        break;
      }
    }
    return fixed + text.slice(copied);
  },
};

function namesTechnology(technology: Technology, before: string, after: string, tags: readonly string[]): boolean {
  if (technology.name === technology.name.toLowerCase() || commandBefore.test(before) || commandAfter.test(after)) {
    return false;
  }
  if (!technology.ambiguous) return true;
  const next = /^ ([A-Za-z]+)/.exec(after)?.[1];
  // "with git rebase" and "for go routines" may go on as a command or a phrase.
  const endsPhrase =
    next === undefined || isFunctionWord(next) || !/^(?:Go|Git|Docker|SSH|GCC|C|R)$/.test(technology.name);
  return isTagged(technology, tags) && settingBefore.test(before) && endsPhrase;
}
