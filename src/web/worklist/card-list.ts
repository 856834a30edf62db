import type { WorklistItem } from "../../core/worklist.js";
import { element } from "../element.js";
import type { Choices } from "./choices.js";
import { ItemCard } from "./item-card.js";

const cardsAtATime = 50;

/** The listed titles' cards, built as they are needed, and the one that the keys act on. */
export class CardList {
  readonly element = element("ol", { className: "cards" });
  readonly more = element("button", { type: "button", onclick: () => this.#addCards() }, "Show more");
  items: readonly WorklistItem[] = [];
  current: ItemCard | undefined;
  readonly #cards = new Map<WorklistItem, ItemCard>();
  /** A choice or an undo led to the current card, so the editor did not pick it out. */
  #wasLedHere = false;

  constructor(private readonly choices: Choices) {
    choices.onChange((changed) => {
      for (const item of changed) this.#cards.get(item)?.draw();
    });
  }

  show(items: readonly WorklistItem[], currentItem = items[0]): void {
    this.items = items;
    this.#cards.clear();
    this.element.replaceChildren();
    this.#addCards();
    this.#makeCurrent(currentItem && this.#cardAt(items.indexOf(currentItem)));
  }

  moveBy(steps: number): void {
    if (!this.current) return;
    const card = this.#cardAt(this.items.indexOf(this.current.item) + steps) ?? this.current;
    this.#goTo(card);
  }

  accept(): void {
    if (this.current?.accept()) this.#moveOn();
  }

  reject(): void {
    if (this.current) this.choices.reject(this.current.item);
    this.#moveOn();
  }

  /** Undoes the card that the editor went to, and otherwise the latest choice in the list. */
  undo(): void {
    const latest = this.choices.changedItems.findLast((item) => this.#cards.has(item));
    const isOnPickedCard = !this.#wasLedHere && this.current && this.choices.canUndo(this.current.item);
    const card = isOnPickedCard ? this.current : latest && this.#cards.get(latest);
    if (!card) return;
    this.choices.undo(card.item);
    this.#goTo(card);
    this.#wasLedHere = true;
  }

  #moveOn(): void {
    this.moveBy(1);
    this.#wasLedHere = true;
  }

  #goTo(card: ItemCard): void {
    this.#makeCurrent(card);
    card.element.focus({ preventScroll: true });
    card.element.scrollIntoView({ block: "nearest" });
  }

  #makeCurrent(card: ItemCard | undefined): void {
    this.current?.element.classList.remove("current");
    card?.element.classList.add("current");
    this.current = card;
    this.#wasLedHere = false;
  }

  #cardAt(index: number): ItemCard | undefined {
    const item = this.items[index];
    while (item && !this.#cards.has(item)) this.#addCards();
    return item && this.#cards.get(item);
  }

  #addCards(): void {
    for (const item of this.items.slice(this.#cards.size, this.#cards.size + cardsAtATime)) {
      const card = new ItemCard(item, this.choices);
      card.element.addEventListener("mousedown", () => this.#makeCurrent(card));
      // A window that gets the focus back repeats this event, though the editor went nowhere.
      card.element.addEventListener("focusin", () => card !== this.current && this.#makeCurrent(card));
      this.#cards.set(item, card);
      this.element.append(card.element);
    }
    this.more.hidden = this.#cards.size === this.items.length;
  }
}
