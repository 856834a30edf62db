import type { Store } from "./store.js";

/**
 * Raters who share a browser each have a numbered seat, which holds their name and their answers. A seat is taken with
 * the first answer, and its name never changes, so one rater's answers cannot be saved as another's.
 */
export class Seats {
  constructor(readonly store: Store) {}

  raters(): string[] {
    return this.#names().filter(Boolean);
  }

  /** What the rater's entries begin with. A newcomer gets that of the first free seat. */
  prefixOf(rater: string): string {
    return prefixOfSeat(this.#seatOf(rater));
  }

  take(rater: string): void {
    const seat = this.#seatOf(rater);
    if (seat === this.#names().length) this.store.set("seats", String(seat + 1));
    this.store.set(`${prefixOfSeat(seat)}rater`, rater);
  }

  #seatOf(rater: string): number {
    // Scoring, too, takes two names that differ only in case for one rater.
    const names = [...this.#names().map((name) => name.toLowerCase()), ""];
    return names.indexOf(names.includes(rater.toLowerCase()) ? rater.toLowerCase() : "");
  }

  #names(): string[] {
    const length = Number(this.store.get("seats")) || 1;
    return Array.from({ length }, (_, seat) => this.store.get(`${prefixOfSeat(seat)}rater`)?.trim() ?? "");
  }
}

/** The first seat has none, which is how progress with a single rater is stored. */
function prefixOfSeat(seat: number): string {
  return seat === 0 ? "" : `seat ${seat} `;
}
