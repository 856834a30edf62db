import { stackOverflowPolicy } from "../../core/policy.js";
import type { WorklistHead, WorklistItem } from "../../core/worklist.js";
import { element } from "../element.js";
import { policyNote } from "../policy-note.js";
import { Choices } from "./choices.js";
import { exportChoices } from "./export-choices.js";
import { Filters } from "./filters.js";
import { ItemCard } from "./item-card.js";

const cardsAtATime = 50;
const keyHelp =
  "j and k move · a accepts · r rejects · u undoes · 1 to 9 pick a suggestion · e edits · o opens · / filters";

const lines = document.getElementById("data")!.textContent.split("\n");
const [{ source }, ...items] = lines.map((line) => JSON.parse(line)) as [WorklistHead, ...WorklistItem[]];
const choices = new Choices(source);
const filters = new Filters(refilter);
const list = element("ol", { className: "cards" });
const status = element("p", { role: "status", className: "quiet" });
const more = element("button", { type: "button", onclick: addCards }, "Show more");
const exportButtons = (["accepted", "all"] as const).map((which) => {
  const text = which === "accepted" ? "Export accepted pairs" : "Export all choices";
  return element("button", { type: "button", onclick: () => exportChoices(items, choices, which) }, text);
});
let matching: WorklistItem[] = [];
let cards: ItemCard[] = [];
let current = 0;

function refilter(): void {
  matching = filters.apply(items, choices);
  [cards, current] = [[], 0];
  list.replaceChildren();
  addCards();
  cards[0]?.element.classList.add("current");
  showStatus();
}

function addCards(): void {
  for (const item of matching.slice(cards.length, cards.length + cardsAtATime)) {
    const index = cards.length;
    const card = new ItemCard(item, choices.of(item), (choice) => {
      choices.set(item, choice);
      showStatus();
      moveTo(choice ? index + 1 : index);
    });
    card.element.addEventListener("focusin", () => {
      cards[current]?.element.classList.remove("current");
      card.element.classList.add("current");
      current = index;
    });
    cards.push(card);
    list.append(card.element);
  }
  more.hidden = cards.length === matching.length;
}

function moveTo(index: number): void {
  if (index >= cards.length) addCards();
  cards[Math.max(0, Math.min(index, cards.length - 1))]?.element.focus();
}

function showStatus(): void {
  const made = items.flatMap((item) => choices.of(item)?.choice ?? []);
  const accepted = made.filter((choice) => choice === "accepted").length;
  const warning = choices.areSaved ? "" : " This browser does not keep them, so export before you leave.";
  status.textContent = `${matching.length} of ${items.length} titles. ${accepted} accepted, ${made.length - accepted} rejected.${warning}`;
  exportButtons[0]!.disabled = accepted === 0;
  exportButtons[1]!.disabled = made.length === 0;
}

function actionFor({ key, target }: KeyboardEvent): (() => void) | undefined {
  const card = cards[current];
  if (target === card?.field && key === "Enter") return () => card.accept();
  if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement)
    return key === "Enter" || key === "Escape" ? () => moveTo(current) : undefined;
  if (/^[1-9]$/.test(key)) return () => card?.pick(Number(key) - 1);
  const [next, previous] = [() => moveTo(current + 1), () => moveTo(current - 1)];
  // A choice moves on to the next title, so undo looks back when this one has none.
  const undo = (): void => (card && choices.of(card.item) ? card : cards[current - 1])?.choose(undefined);
  return {
    j: next,
    ArrowDown: next,
    k: previous,
    ArrowUp: previous,
    a: () => card?.accept(),
    r: () => card?.choose({ choice: "rejected" }),
    u: undo,
    e: () => card?.field.focus(),
    o: () => card?.link?.click(),
    "/": () => filters.search.focus(),
  }[key];
}

document.addEventListener("keydown", (event) => {
  const action = event.ctrlKey || event.metaKey || event.altKey || event.isComposing ? undefined : actionFor(event);
  if (action) event.preventDefault();
  action?.();
});
window.addEventListener("storage", () => {
  choices.reload();
  showStatus();
});

const usesModel = items.some(({ suggestions }) => suggestions.some((suggestion) => suggestion.source === "model"));
document.body.append(
  element("h1", {}, document.title),
  usesModel ? policyNote(stackOverflowPolicy) : "",
  element(
    "header",
    {},
    element("div", { className: "row" }, filters.search, filters.view, ...exportButtons),
    status,
    element("p", { className: "quiet" }, keyHelp),
  ),
  list,
  more,
);
refilter();
