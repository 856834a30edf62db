import { messageOf } from "../../core/errors.js";
import { parseSettings } from "../../core/settings.js";
import { element } from "../element.js";
import { policyNote } from "../policy-note.js";
import { allowModel, readPreferences, saveProtectedWords } from "./preferences.js";

const byId = (id: string): HTMLElement => document.getElementById(id)!;
const words = byId("protected-words") as HTMLTextAreaElement;

function showError(error: unknown): void {
  byId("saved").textContent = "";
  byId("error").textContent = `Not saved: ${messageOf(error)}.`;
}

function showSaved(): void {
  byId("saved").textContent = "Saved.";
  byId("error").textContent = "";
}

function siteRow([site, checked]: [string, boolean]): HTMLElement {
  const box = element("input", { type: "checkbox", checked });
  box.addEventListener("change", () => allowModel(site, box.checked).then(showSaved, showError));
  return element("div", {}, element("label", { className: "row" }, box, site), policyNote());
}

async function saveWords(): Promise<void> {
  const { protectedWords = [] } = parseSettings({
    protectedWords: words.value.split("\n").filter((line) => line.trim()),
  });
  await saveProtectedWords(protectedWords);
}

async function load(): Promise<void> {
  const { modelSites, protectedWords } = await readPreferences();
  byId("sites").append(...Object.entries({ "stackoverflow.com": false, ...modelSites }).map(siteRow));
  words.value = protectedWords.join("\n");
  words.addEventListener("input", () => saveWords().then(showSaved, showError));
  byId("shortcut").textContent =
    (await chrome.commands.getAll()).find(({ name }) => name === "suggest")?.shortcut || "None";
}

byId("rebind").addEventListener("click", () => {
  // Firefox has a call for it, and lets no extension open its own pages by address.
  const { openShortcutSettings } = chrome.commands as { openShortcutSettings?: () => Promise<void> };
  if (openShortcutSettings) openShortcutSettings();
  else chrome.tabs.create({ url: "chrome://extensions/shortcuts" });
});
load().catch(showError);
