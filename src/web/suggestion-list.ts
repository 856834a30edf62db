import type { Answer, Suggestion } from "../core/answer.js";
import { element } from "./element.js";
import { sourceLabel, wordDiff } from "./word-diff.js";

let rowsMade = 0;

export function verdictText({ verdict, suggestions }: Answer): string {
  if (verdict === "keep") return suggestions.length > 0 ? "This title is nearly fine." : "This title looks fine.";
  return suggestions.length > 0
    ? "This title could be better."
    : "This title could be better, but there is nothing safe to suggest.";
}

/** Suggestions as buttons. Tab reaches the list, and the arrow keys move within it. */
export class SuggestionList {
  readonly element = element("ol", { className: "retitle-list", ariaLabel: "Suggested titles" });

  /** `action` names what choosing a suggestion does, such as "Copy". */
  constructor(
    readonly action: string,
    readonly onChoose: (suggestion: Suggestion, actionLabel: HTMLElement) => void,
  ) {
    this.element.addEventListener("keydown", (event) => this.#move(event));
  }

  /** A suggestion that has the focus keeps it, so that Enter never takes a title that arrived a moment before. */
  show(title: string, suggestions: readonly Suggestion[]): void {
    const focused = this.#buttons().find((button) => button === document.activeElement)?.value;
    this.element.replaceChildren(...suggestions.map((suggestion) => this.#row(title.trim(), suggestion)));
    const buttons = this.#buttons();
    const same = buttons.find(({ value }) => value === focused);
    const tabStop = same ?? buttons[0];
    if (tabStop) tabStop.tabIndex = 0;
    same?.focus({ preventScroll: true });
  }

  /** An index below zero counts from the end. */
  focus(index: number): void {
    const buttons = this.#buttons();
    const target = buttons.at(index % buttons.length);
    for (const button of buttons) button.tabIndex = button === target ? 0 : -1;
    target?.focus();
  }

  #buttons(): HTMLButtonElement[] {
    return [...this.element.querySelectorAll("button")];
  }

  #move(event: KeyboardEvent): void {
    const at = this.#buttons().indexOf(event.target as HTMLButtonElement);
    const index = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (index === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    this.focus(index);
  }

  #row(written: string, suggestion: Suggestion): HTMLElement {
    const id = `retitle-suggestion-${++rowsMade}`;
    const { title, source, edits, reasons } = suggestion;
    const action = element("span", { className: "retitle-action" }, this.action);
    const why = element("div", { className: "retitle-reasons", id }, sourceLabel(source), ` ${reasons.join(". ")}.`);
    const text = element(
      "div",
      { className: "retitle-text" },
      element("div", { className: "retitle-title" }, title),
      ...(edits[0]?.kind === "rewrite" ? [] : [wordDiff(written, title)]),
      why,
    );
    // The label spares a screen reader the diff, whose changes the reasons put in words.
    const ariaLabel = `${this.action}: ${title}`;
    const properties = {
      type: "button",
      className: "retitle-suggestion",
      tabIndex: -1,
      value: title,
      ariaLabel,
    } as const;
    const button = element("button", properties, text, action);
    button.setAttribute("aria-describedby", id);
    button.addEventListener("click", () => this.onChoose(suggestion, action));
    return element("li", {}, button);
  }
}
