import { needsPolicyNotice } from "../../core/policy.js";
import type { WorklistHead, WorklistItem } from "../../core/worklist.js";
import { element } from "../element.js";
import { policyNote } from "../policy-note.js";
import { storageIsReady } from "../storage-ready.js";
import { CardList } from "./card-list.js";
import { Choices } from "./choices.js";
import { exportChoices } from "./export-choices.js";
import { Filters } from "./filters.js";
import { keyHelp, listenToKeys } from "./keys.js";
import { StoredEntries } from "./stored-entries.js";

const applyHint = "This page renames no issue. Export the accepted pairs, and give that file to retitle apply.";

function showWorklist(): void {
  const lines = document.getElementById("data")!.textContent.split("\n");
  const [{ source }, ...items] = lines.map((line) => JSON.parse(line)) as [WorklistHead, ...WorklistItem[]];
  const choices = new Choices(new StoredEntries(source, items));
  const isOfGitHub = items.every(({ platform }) => platform === "github");
  const filters = new Filters(isOfGitHub ? "label" : "tag");
  const list = new CardList(choices);
  const status = element("p", { role: "status", className: "quiet" });
  const exportButton = (text: string, which: "accepted" | "all"): HTMLButtonElement =>
    element("button", { type: "button", onclick: () => exportChoices(items, choices, which) }, text);
  const exportAccepted = exportButton("Export accepted pairs", "accepted");
  const exportAll = exportButton("Export all choices", "all");

  function showStatus(): void {
    const [accepted, rejected] = [choices.count("accepted"), choices.count("rejected")];
    const warning = choices.areSaved ? "" : " This browser does not keep them, so export before you leave.";
    status.textContent = `${list.items.length} of ${items.length} titles. ${accepted} accepted, ${rejected} rejected.${warning}`;
    exportAccepted.disabled = accepted === 0;
    exportAll.disabled = accepted + rejected === 0;
  }

  function refilter(): void {
    list.show(items.filter(filters.matcher(choices)));
    showStatus();
  }

  /** A title that now passes the filters joins the list. None leaves it, so the editor keeps their place. */
  function followOtherTabs(): void {
    const passing = choices.readStorage().filter(filters.matcher(choices));
    if (passing.every((item) => list.items.includes(item))) return;
    const listed = new Set([...list.items, ...passing]);
    list.show(
      items.filter((item) => listed.has(item)),
      list.current?.item,
    );
    showStatus();
  }

  choices.onChange(showStatus);
  filters.onChange(refilter);
  listenToKeys(list, filters.search);
  // A tab that was frozen, or that Back brings out of the cache, has missed its storage events.
  for (const type of ["storage", "focus", "pageshow"]) window.addEventListener(type, followOtherTabs);

  document.body.append(
    element("h1", {}, document.title),
    items.some((item) => needsPolicyNotice(item, item)) ? policyNote() : "",
    isOfGitHub ? element("p", { className: "quiet" }, applyHint) : "",
    element(
      "header",
      {},
      element("div", { className: "row" }, filters.search, filters.view, exportAccepted, exportAll),
      status,
      element("p", { className: "quiet key-help" }, keyHelp),
    ),
    list.element,
    list.more,
  );
  refilter();
}

storageIsReady().then(showWorklist);
