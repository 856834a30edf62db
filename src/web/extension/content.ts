import type { ToContent } from "./messages.js";
import { findPostForms, type TextField } from "./post-form.js";
import { TitleHelper } from "./title-helper.js";

const helpers = new Map<TextField, TitleHelper>();

function matchHelpersToForms(): void {
  for (const [title, helper] of helpers) {
    if (title.isConnected && helper.element.isConnected) continue;
    helper.remove();
    helpers.delete(title);
  }
  for (const form of findPostForms()) {
    if (helpers.has(form.title)) continue;
    // A form that the site has copied holds a dead copy of our button.
    for (const leftover of form.root.querySelectorAll(".retitle")) leftover.remove();
    helpers.set(form.title, new TitleHelper(form));
  }
}

// Inline edits and review queues add their forms long after the page loads. One look serves a burst of changes.
let isLookPending = false;
new MutationObserver(() => {
  if (isLookPending) return;
  isLookPending = true;
  setTimeout(() => {
    isLookPending = false;
    matchHelpersToForms();
  }, 100);
}).observe(document.body, { childList: true, subtree: true });
matchHelpersToForms();

chrome.runtime.onMessage.addListener((_shortcut: ToContent) => {
  const shown = [...helpers.values()].filter(({ form }) => form.title.checkVisibility());
  (shown.find(({ form }) => form.root.contains(document.activeElement)) ?? shown[0])?.open();
});
