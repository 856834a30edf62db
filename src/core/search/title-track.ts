import { spaceMark, specialIds, type Tokenizer } from "../text/tokenizer.js";
import { isFunctionWord } from "../text/words.js";

/** Follows an output along the title that it edits, so that the search can guess how the output goes on. */
export class TitleTrack {
  readonly #title: string[];
  readonly #folded = new Map<number, string>();

  constructor(
    titleIds: readonly number[],
    readonly tokenizer: Tokenizer,
  ) {
    this.#title = titleIds.map((token) => this.#fold(token));
  }

  /** How many of the title's tokens lie behind, once `token` follows `previous`. A new word moves nothing. */
  placeAfter(place: number, previous: number, token: number): number {
    const [before, piece] = [this.#fold(previous), this.#fold(token)];
    // The "to" of a new "How to" is not the one in the middle of the title, so a small word needs a neighbour.
    const isTelling = piece.length > 2 && !isFunctionWord(piece);
    for (let at = this.#title.indexOf(piece, place); at >= 0; at = this.#title.indexOf(piece, at + 1)) {
      if (at === place || isTelling || this.#title[at - 1] === before) return at + 1;
    }
    return place;
  }

  /** Whether writing `other` for `token` changes more than case, spacing or how the title ends. */
  isRewording(token: number, other: number): boolean {
    const isEnding = (id: number): boolean => id === specialIds.end || this.#fold(id) === "?";
    return this.#fold(token) !== this.#fold(other) && !isEnding(token) && !isEnding(other);
  }

  #fold(token: number): string {
    let piece = this.#folded.get(token);
    if (piece === undefined) {
      piece = this.tokenizer.pieces[token]![0].replace(spaceMark, "").toLowerCase();
      this.#folded.set(token, piece);
    }
    return piece;
  }
}
