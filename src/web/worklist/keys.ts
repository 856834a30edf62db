import type { CardList } from "./card-list.js";

export const keyHelp =
  "j and k move · a accepts · r rejects · u undoes · 1 to 9 pick a suggestion · e edits · o opens · / filters";

export function listenToKeys(list: CardList, search: HTMLInputElement): void {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const action = actionFor(event, list, search);
    if (action) event.preventDefault();
    action?.();
  });
}

function actionFor(
  { key, target, repeat }: KeyboardEvent,
  list: CardList,
  search: HTMLInputElement,
): (() => void) | undefined {
  const card = list.current;
  if (target === card?.field && key === "Enter") return () => list.accept();
  if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement)
    return key === "Enter" || key === "Escape" ? () => list.moveBy(0) : undefined;
  if (key === "j" || key === "ArrowDown") return () => list.moveBy(1);
  if (key === "k" || key === "ArrowUp") return () => list.moveBy(-1);
  // A key held a little too long would decide titles that nobody has read.
  if (repeat) return undefined;
  if (/^[1-9]$/.test(key)) return () => card?.pick(Number(key) - 1);
  return {
    a: () => list.accept(),
    r: () => list.reject(),
    u: () => list.undo(),
    e: () => card?.field.focus(),
    o: () => card?.link?.click(),
    "/": () => search.focus(),
  }[key];
}
