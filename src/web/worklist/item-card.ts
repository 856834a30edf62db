import type { WorklistItem } from "../../core/worklist.js";
import { element } from "../element.js";
import { findingList, sourceLabel, wordDiff } from "../word-diff.js";
import type { Choice } from "./choices.js";

/** One question. The field holds the title that accepting takes: a suggestion, or the editor's own wording. */
export class ItemCard {
  readonly element: HTMLElement;
  readonly field = element("input", { ariaLabel: "New title", maxLength: 1000, placeholder: "Write a title" });
  readonly link: HTMLAnchorElement | undefined;
  readonly #change = element("div", { className: "retitle-text" });
  readonly #state = element("strong", { className: "state" });

  constructor(
    readonly item: WorklistItem,
    choice: Choice | undefined,
    readonly onChoice: (choice: Choice | undefined) => void,
  ) {
    const button = (text: string, onclick: () => void): HTMLElement =>
      element("button", { type: "button", onclick }, text);
    this.link = item.link
      ? element("a", { href: item.link, target: "_blank", rel: "noopener noreferrer" }, "Edit on the site")
      : undefined;
    const others =
      item.suggestions.length > 1
        ? item.suggestions.map(({ type }, index) => button(`${index + 1} ${type}`, () => this.pick(index)))
        : [];
    const tags = (item.tags ?? []).map((tag) => element("span", { className: "tag" }, tag));
    const [prose] = item.body?.split(" <code> ") ?? [];
    this.element = element(
      "li",
      { tabIndex: -1, className: "card" },
      element(
        "span",
        { className: "probability", title: "How likely an editor would change it" },
        item.editProbability.toFixed(2),
      ),
      element(
        "div",
        { className: "retitle-text" },
        element(
          "div",
          { className: "row" },
          element("span", { className: "retitle-title" }, item.title || "(no title)"),
          ...tags,
          this.#state,
        ),
        findingList(item.findings),
        this.#change,
        element(
          "div",
          { className: "row" },
          this.field,
          ...others,
          button("Accept", () => this.accept()),
          button("Reject", () => this.choose({ choice: "rejected" })),
          this.link ?? "",
        ),
        prose ? element("details", {}, element("summary", {}, "Body"), prose) : "",
      ),
    );
    this.field.addEventListener("input", () => this.#showChange());
    this.field.value = choice?.choice === "accepted" ? choice.edited : (item.suggestions[0]?.title ?? "");
    this.#showChange();
    this.#showState(choice);
  }

  pick(index: number): void {
    this.field.value = this.item.suggestions[index]?.title ?? this.field.value;
    this.#showChange();
  }

  accept(): void {
    const edited = this.field.value.trim();
    if (edited && edited !== this.item.title.trim()) this.choose({ choice: "accepted", edited });
    else this.field.focus();
  }

  choose(choice: Choice | undefined): void {
    this.#showState(choice);
    this.onChoice(choice);
  }

  #showState(choice: Choice | undefined): void {
    this.element.dataset.choice = this.#state.textContent = choice?.choice ?? "";
  }

  #showChange(): void {
    const edited = this.field.value.trim();
    const suggestion = this.item.suggestions.find(({ title }) => title === edited);
    const isRewrite = suggestion?.type === "rewrite";
    const why = suggestion
      ? [
          sourceLabel(suggestion.source),
          ` ${isRewrite ? "Rewrite, to be read before use" : "Fix"}: ${suggestion.reasons.join(". ")}.`,
        ]
      : [edited ? "Your own wording." : "No suggestion."];
    this.#change.replaceChildren(
      edited && !isRewrite ? wordDiff(this.item.title.trim(), edited) : "",
      element("div", { className: "retitle-reasons" }, ...why),
    );
  }
}
