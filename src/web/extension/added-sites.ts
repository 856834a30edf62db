import type { ToContent } from "./messages.js";
import { builtInSites, contentFiles } from "./site-patterns.js";

/** The browser's permissions are the only list of them, so a site that is taken back in its own settings is gone too. */
export async function addedSites(): Promise<string[]> {
  const { origins = [] } = await chrome.permissions.getAll();
  return origins.filter((pattern) => !builtInSites.includes(pattern)).sort();
}

/** Keeps the content script on the added sites and off all others, in tabs that are open too. */
export function followAddedSites(): void {
  const inTurn = (work: () => Promise<void>): Promise<void> => navigator.locks.request("added-sites", work);
  // An update clears the registered scripts.
  chrome.runtime.onInstalled.addListener(() => inTurn(register));
  chrome.runtime.onStartup.addListener(() => inTurn(register));
  chrome.permissions.onAdded.addListener(({ origins = [] }) => inTurn(() => register().then(() => enter(origins))));
  chrome.permissions.onRemoved.addListener(() => inTurn(() => register().then(leaveOthers)));
}

async function register(): Promise<void> {
  const matches = await addedSites();
  await chrome.scripting.unregisterContentScripts();
  if (matches.length === 0) return;
  await chrome.scripting.registerContentScripts([
    { id: "added-sites", matches, excludeMatches: builtInSites, ...contentFiles },
  ]);
}

async function tabsOn(patterns: string[]): Promise<number[]> {
  return patterns.length > 0 ? (await chrome.tabs.query({ url: patterns })).map(({ id }) => id!) : [];
}

/** A tab that is asleep or shows an error takes no script, and gets the registered one when it loads. */
async function enter(patterns: string[]): Promise<void> {
  for (const tabId of await tabsOn(patterns)) {
    chrome.scripting
      .insertCSS({ target: { tabId }, files: contentFiles.css })
      .then(() => chrome.scripting.executeScript({ target: { tabId }, files: contentFiles.js }))
      .catch(() => {});
  }
}

/** Without the permission a tab's address is hidden, so every other tab is told. Most have no script to hear it. */
async function leaveOthers(): Promise<void> {
  const kept = await tabsOn(await addedSites());
  for (const { id } of await chrome.tabs.query({}))
    if (!kept.includes(id!)) chrome.tabs.sendMessage<ToContent>(id!, { kind: "site-removed" }).catch(() => {});
}
