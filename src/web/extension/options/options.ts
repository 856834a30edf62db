import { element } from "../../element.js";
import { policyNote } from "../../policy-note.js";
import { allowModel, readPreferences } from "../preferences.js";
import { showAddedSites } from "./added-site-list.js";
import { showSettings } from "./settings-box.js";
import { byId, reporting } from "./status.js";

function modelRow([site, checked]: [string, boolean]): HTMLElement {
  const box = element("input", { type: "checkbox", checked });
  box.addEventListener("change", () => reporting("model", () => allowModel(site, box.checked).then(() => "Saved.")));
  return element("label", { className: "row" }, box, site);
}

async function load(): Promise<string> {
  const { modelSites, settings } = await readPreferences();
  byId("model-sites").append(
    policyNote(),
    ...Object.entries({ "stackoverflow.com": false, ...modelSites }).map(modelRow),
  );
  showSettings(settings);
  await showAddedSites();
  byId("shortcut").textContent =
    (await chrome.commands.getAll()).find(({ name }) => name === "suggest")?.shortcut || "None";
  return "";
}

byId("rebind").addEventListener("click", () => {
  // Firefox has a call for it, and lets no extension open its own pages by address.
  const { openShortcutSettings } = chrome.commands as { openShortcutSettings?: () => Promise<void> };
  if (openShortcutSettings) openShortcutSettings();
  else chrome.tabs.create({ url: "chrome://extensions/shortcuts" });
});
reporting("sites", load, "Cannot show the options");
