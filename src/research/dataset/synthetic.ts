import { contextOf } from "../../core/parse/context.js";
import { parseTitle } from "../../core/parse/parse.js";
import type { Random } from "../../core/random.js";
import { allRules, applyRules } from "../../core/rules/apply-rules.js";
import { tagInFront } from "../../core/rules/tag-in-front.js";
import { languageOf } from "../../core/text/language.js";
import type { Pair } from "../../node/posts/questions.js";
import {
  type EditScript,
  editScript,
  fillerWords,
  markedTokens,
  newSubjects,
  runBackwards,
  unmarkedText,
} from "./edit-script.js";

interface GoodTitle {
  tokens: string[];
  language: string | undefined;
  uses: number;
}

const fewestCandidates = 10;
const triesPerScript = 40;
const usesPerTitle = 3;
const missesInARowAtMost = 2000;

/**
 * Pairs made by running real edits backwards on good titles. Each draws a real pair and finds a title that its edit
 * fits, so edits keep their real frequencies, and those that go together (a new "How to", a new "?") stay together.
 */
export function* syntheticPairs(real: readonly Pair[], goodTitles: readonly string[], random: Random): Generator<Pair> {
  const titlesWith = phraseIndex(goodTitles.filter((title) => !isTitleCase(title)).map(toGoodTitle));
  const scripts = portable(real.map(editScript))
    .map((script) => {
      const undos = script.undos.filter(({ good }) => titlesWith(good).length >= fewestCandidates);
      return { ...script, undos, candidates: shortest(undos.map(({ good }) => titlesWith(good))) };
    })
    .filter(({ candidates }) => candidates.length > 0);

  for (let misses = 0; scripts.length > 0 && misses < missesInARowAtMost; misses++) {
    const script = random.pick(scripts)!;
    let best: { good: GoodTitle; draft: string[]; undone: number } | undefined;
    for (let tries = 0; tries < triesPerScript && best?.undone !== script.undos.length; tries++) {
      const good = random.pick(script.candidates)!;
      const otherLanguage = good.language && script.language && good.language !== script.language;
      if (good.uses >= usesPerTitle || otherLanguage) continue;
      const result = runBackwards(script, good.tokens);
      if (result.undone > (best?.undone ?? 0)) best = { good, ...result };
    }
    if (!best) continue;
    best.good.uses += 1;
    misses = 0;
    const language = script.language ?? best.good.language;
    yield { title: unmarkedText(best.draft), edited: unmarkedText(best.good.tokens), tags: language ? [language] : [] };
  }
}

/** An undo that adds or removes a subject would teach the model to delete or invent one in another title. */
function portable(scripts: readonly EditScript[]): EditScript[] {
  const fillers = fillerWords(scripts);
  return scripts.map(({ undos, ...script }) => ({
    ...script,
    undos: undos.filter(
      ({ good, draft }) =>
        newSubjects(good, draft, script.language).length === 0 &&
        newSubjects(draft, good, script.language).every((word) => fillers.has(word)),
    ),
  }));
}

function isTitleCase(title: string): boolean {
  return !/ [a-z]{4}/.test(title) && / [A-Z][a-z]+ [A-Z][a-z]+/.test(title);
}

const noContext = contextOf({});
const tidyingRules = allRules.filter((rule) => rule !== tagInFront);

function toGoodTitle(written: string): GoodTitle {
  const title = applyRules(parseTitle(written, noContext), noContext, tidyingRules).title.text;
  const language = languageOf(title.match(/(?<![^\s/(])[A-Z][\w#+.-]*[\w#+]/g) ?? []);
  return { tokens: markedTokens(title), language, uses: 0 };
}

/** Finds the titles that hold a phrase's rarest word or pair of words. */
function phraseIndex(titles: readonly GoodTitle[]): (phrase: readonly string[]) => GoodTitle[] {
  const keysOf = (tokens: readonly string[]): string[] => [
    ...tokens,
    ...tokens.slice(1).map((token, i) => tokens[i] + token),
  ];
  const index = new Map<string, GoodTitle[]>();
  for (const title of titles) {
    for (const key of new Set(keysOf(title.tokens))) {
      if (!index.has(key)) index.set(key, []);
      index.get(key)!.push(title);
    }
  }
  return (phrase) => shortest(keysOf(phrase).map((key) => index.get(key) ?? []));
}

function shortest<Item>(lists: Item[][]): Item[] {
  return lists.sort((a, b) => a.length - b.length)[0] ?? [];
}
