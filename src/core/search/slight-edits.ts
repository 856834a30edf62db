import { characterSimilarity } from "../text/diff.js";
import { spaceMark, specialIds, type Tokenizer } from "../text/tokenizer.js";
import { wordSet } from "../text/words.js";

/** How far an output has come: how many of the title's words lie behind it, and the word that it is writing. */
export interface Wording {
  passed: number;
  word: string;
}

const smallWords = wordSet("a an the to into of in on at for is are am do does not can i you");
/** They make way for "How to". */
const openers = wordSet("i need want how");
const leastSimilarity = 0.6;

/**
 * Tells the outputs that only respell the title's words, or move its small ones. Most of the model's probability goes to
 * dropping or adding words of substance, and so would most of a search.
 */
export class SlightEdits {
  readonly start: Wording = { passed: 0, word: "" };
  readonly #words: string[];
  readonly #signs: string;
  readonly #tokenizer: Tokenizer;

  constructor(titleIds: readonly number[], tokenizer: Tokenizer) {
    this.#tokenizer = tokenizer;
    const pieces = titleIds.map((token) => tokenizer.pieces[token]![0]);
    this.#signs = `${spaceMark}?'-${pieces.join("")}`;
    this.#words = pieces.join("").split(spaceMark).map(lettersOf).filter(Boolean);
  }

  /** Nothing if the token makes the edit more than slight. */
  after(wording: Wording, token: number): Wording | undefined {
    const piece = this.#tokenizer.pieces[token]![0];
    if (token === specialIds.end) return this.#passedAfter(wording) === this.#words.length ? wording : undefined;
    if (piece.match(/[^\p{L}\p{N}]/gu)?.some((sign) => !this.#signs.includes(sign))) return undefined;
    const opensWord = piece.startsWith(spaceMark);
    const passed = opensWord ? this.#passedAfter(wording) : wording.passed;
    if (passed === undefined) return undefined;
    const word = (opensWord ? "" : wording.word) + lettersOf(piece);
    // No small word is missing before the first word or after the last.
    const mayBeSmall = passed > 0 ? passed < this.#words.length : word === "how";
    const isBegun = this.#placesFrom(passed).some((at) => this.#words[at]?.[0] === word[0]);
    return word === "" || isBegun || (mayBeSmall && this.#isSmall(word, passed)) ? { passed, word } : undefined;
  }

  /** The model next to never goes on after a question mark at the title's end, so no call need ask it. */
  ends(wording: Wording, token: number): boolean {
    return this.#tokenizer.pieces[token]![0] === "?" && this.#passedAfter(wording) === this.#words.length;
  }

  /** Once the word is whole. It may join two of the title's. */
  #passedAfter({ passed, word }: Wording): number | undefined {
    if (word === "") return passed;
    const places = this.#placesFrom(passed);
    const same = places.find((at) => this.#words[at] === word);
    if (same !== undefined && (same === passed || !smallWords.has(word))) return same + 1;
    if (this.#isSmall(word, passed)) return passed;
    const joined = places.find((at) => this.#words.slice(at, at + 2).join("") === word);
    if (joined !== undefined) return joined + 2;
    const like = places.find((at) => characterSimilarity(this.#words[at] ?? "", word) >= leastSimilarity);
    return like === undefined ? undefined : like + 1;
  }

  /** The title's next word, and those that follow its small words. */
  #placesFrom(passed: number): number[] {
    const places = [passed];
    for (let at = passed; this.#isSmall(this.#words[at] ?? "", at); at++) places.push(at + 1);
    return places;
  }

  #isSmall(word: string, at: number): boolean {
    return smallWords.has(word) || (at < 2 && openers.has(word) && openers.has(this.#words[0]!));
  }
}

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}
