import { RetitleError } from "../../../core/errors.js";
import { element } from "../../element.js";
import { addedSites } from "../added-sites.js";
import { patternFor, siteName } from "../site-patterns.js";
import { byId, reporting } from "./status.js";

const gitHub = patternFor("github.com");

/** Nothing may be awaited before the request, which a browser takes only in the course of a click. */
async function add(address: string): Promise<string> {
  const pattern = patternFor(address);
  if (!(await chrome.permissions.request({ origins: [pattern] })))
    throw new RetitleError(`the browser gave no permission for ${siteName(pattern)}`);
  byId<HTMLInputElement>("address").value = "";
  return `Added ${siteName(pattern)}.`;
}

function row(pattern: string): HTMLElement {
  const name = siteName(pattern);
  const remove = (): Promise<string> =>
    chrome.permissions.remove({ origins: [pattern] }).then(() => `Removed ${name}.`);
  const onclick = (): Promise<void> => reporting("sites", remove, "Not removed");
  return element(
    "li",
    { className: "row" },
    name,
    element("button", { ariaLabel: `Remove ${name}`, onclick }, "Remove"),
  );
}

async function showList(): Promise<void> {
  const sites = await addedSites();
  byId("added-sites").replaceChildren(...sites.map(row));
  byId("add-github").hidden = sites.includes(gitHub);
}

export function showAddedSites(): Promise<void> {
  const adding = (address: string): Promise<void> => reporting("sites", () => add(address), "Not added");
  byId("add-github").addEventListener("click", () => adding("github.com"));
  byId("add-site").addEventListener("submit", (event) => {
    event.preventDefault();
    adding(byId<HTMLInputElement>("address").value);
  });
  chrome.permissions.onAdded.addListener(showList);
  chrome.permissions.onRemoved.addListener(showList);
  return showList();
}
