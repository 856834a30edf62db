import { leastSimilarity } from "../align/same-word.js";
import { type Check, failedCheck } from "../check/damage.js";
import { rewriteChecks, writtenChecks } from "../check/rewrite.js";
import { specificStems } from "../find/specific.js";
import { isKnownWord } from "../lexicon/spelling.js";
import type { Model } from "../model.js";
import type { Context } from "../parse/context.js";
import { lex } from "../parse/lex.js";
import { parseTitle } from "../parse/parse.js";
import { type Title, textOf } from "../parse/token.js";
import type { Review } from "../review.js";
import { applyRules } from "../rules/apply-rules.js";
import { readDrafts } from "../search/reading.js";
import { characterSimilarity, overlap } from "../text/diff.js";
import { plainWords } from "../text/words.js";
import { type OwnWords, ownWordsOf, rambles } from "./own-words.js";

export interface Rewrite {
  title: Title;
  /** Absent when only the model wrote it. */
  own?: OwnWords;
  /** Its log probability with the title blanked, and as a rewrite of the title. */
  asWritten?: number | undefined;
  asRewritten?: number | undefined;
}

export interface Rewrites {
  candidates: Rewrite[];
  /** The log probability of the title itself, with the title blanked. */
  titleAsWritten?: number | undefined;
}

const beams = 8;

/** The titles that could take the title's place: the asker's own lines, and the model's if there is one. */
export async function rewritesOf(review: Review, model: Model | undefined): Promise<Rewrites> {
  const { mended, context } = review;
  const { language, body } = context;
  const found = new Map<string, Rewrite>();
  function add(rewrite: Rewrite, checks: Record<string, Check>): void {
    const key = plainWords(rewrite.title.text).join();
    if (!found.has(key) && !failedCheck(checks, { before: review.written, after: rewrite.title }, context))
      found.set(key, rewrite);
  }
  for (const own of ownWordsOf(review)) if (!model || !rambles(own)) add({ title: own.title, own }, rewriteChecks);
  if (!model?.manifest.modes.includes("write") || body.prose === "") return { candidates: [...found.values()] };

  // "Bug report" gives the model nothing to rewrite.
  const title = context.issue && review.state === "vague" ? "" : mended.title.text.slice(0, context.titleLength.max);
  const titles = ["", ...(title && model.manifest.modes.includes("rewrite") ? [title] : [])];
  const reading = await readDrafts(
    model,
    titles.map((text) => ({ title: text, language, body })),
    model.manifest.text.writingTokens,
  );
  const ownTitles = [...found.values()].map((own) => own.title);
  for (const outputs of await reading.write(beams)) {
    for (const text of outputs.keys()) {
      const written = applyRules(parseTitle(withPostSpelling(text, mended.title, context), context), context).title;
      if (!ownTitles.some((own) => isPoorCopy(written, own))) add({ title: written }, writtenChecks);
    }
  }
  const [written, rewritten] = await reading.score([
    title,
    ...[...found.values()].map((rewrite) => rewrite.title.text),
  ]);
  const candidates = [...found.values()].map((rewrite) => ({
    ...rewrite,
    asWritten: written!.get(rewrite.title.text),
    asRewritten: rewritten?.get(rewrite.title.text),
  }));
  return { candidates, titleAsWritten: written!.get(title) };
}

/** Where the model repeats a line and adds nothing to it, the asker's own words stand. */
function isPoorCopy(written: Title, own: Title): boolean {
  const said = specificStems(own);
  const isNear = overlap(plainWords(written.text), plainWords(own.text)) > leastSimilarity;
  return isNear && [...specificStems(written)].every((word) => said.has(word));
}

/** The model bends names that it has not met, so one that is nearly a name of the post becomes that name. */
function withPostSpelling(text: string, title: Title, context: Context): string {
  const post = `${title.text} ${context.text}`;
  const tokens = lex(text).tokens.map((token) => {
    const isName = token.kind === "code" || (token.kind === "word" && !isKnownWord(token.lower));
    if (!isName || token.text.length < 5 || post.includes(token.text)) return token;
    const names = new Set(
      post.match(/\w[\w.-]{3,60}\w/g)?.filter((name) => name.slice(0, 2).toLowerCase() === token.lower.slice(0, 2)),
    );
    const likeness = (name: string): number => characterSimilarity(name.toLowerCase(), token.lower);
    const [nearest] = [...names].sort((a, b) => likeness(b) - likeness(a));
    return nearest && likeness(nearest) > leastSimilarity ? { ...token, text: nearest } : token;
  });
  return textOf(tokens);
}
