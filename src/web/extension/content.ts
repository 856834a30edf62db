import type { ToContent } from "./messages.js";
import { discourseForms } from "./platforms/discourse.js";
import { gitHubForms } from "./platforms/github.js";
import { stackExchangeForms } from "./platforms/stack-exchange.js";
import { all, type TextField } from "./post-form.js";
import { isBuiltIn } from "./site-patterns.js";
import { TitleHelper } from "./title-helper.js";

// An added site may run any of the platforms, and its markup tells which.
const finders = isBuiltIn(location) ? [stackExchangeForms] : [stackExchangeForms, gitHubForms, discourseForms];
const helpers = new Map<TextField, TitleHelper>();
let nextLook: number | undefined;

function matchHelpersToForms(): void {
  nextLook = undefined;
  const forms = finders.flatMap((find) => find());
  for (const [title, helper] of helpers) {
    if (!helper.isOutdated && forms.some((form) => form.title === title)) continue;
    helper.remove();
    helpers.delete(title);
  }
  for (const form of forms) {
    if (helpers.has(form.title)) continue;
    // A form that the site has copied, or restored from its cache of pages, holds a dead copy of our button.
    const live: Element[] = [...helpers.values()].map(({ element }) => element);
    for (const copy of all(".retitle")) if (!live.includes(copy)) copy.remove();
    helpers.set(form.title, new TitleHelper(form));
  }
}

// Forms come long after the page loads, and GitHub replaces even the body. One look serves a burst of changes.
const observer = new MutationObserver(() => {
  nextLook ??= setTimeout(matchHelpersToForms, 100);
});

function onMessage({ kind }: ToContent): void {
  if (kind === "site-removed" && !isBuiltIn(location)) leave();
  if (kind !== "shortcut") return;
  const shown = [...helpers.values()].filter(({ form }) => form.title.checkVisibility());
  // The last, since a dialog or a composer comes after the page that it lies over.
  (shown.findLast(({ form }) => form.root.contains(document.activeElement)) ?? shown[0])?.open();
}

function leave(): void {
  observer.disconnect();
  clearTimeout(nextLook);
  chrome.runtime.onMessage.removeListener(onMessage);
  for (const helper of helpers.values()) helper.remove();
}

// A tab that loads while its site is being added gets this script twice. The page cannot see these globals.
const shared = globalThis as { leaveEarlierScript?: () => void };
shared.leaveEarlierScript?.();
shared.leaveEarlierScript = leave;

observer.observe(document.documentElement, { childList: true, subtree: true });
chrome.runtime.onMessage.addListener(onMessage);
matchHelpersToForms();
