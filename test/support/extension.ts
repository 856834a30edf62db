import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { chromiumOptions } from "./browser.js";
import { scratch } from "./command.js";
import { siteReply } from "./site-pages.js";

export function buildExtension(out, browser, ...flags) {
  const script = ["--import", "tsx", "scripts/build-extension.ts"];
  execFileSync(process.execPath, [...script, "--out", out, "--browser", browser, ...flags]);
  return join(out, `retitle-${browser}`);
}

/** Set by `useExtension`. `page` is the tab for sites, and `options` the extension's own page. */
export let folder, context, worker, options, page;

/** One Chromium for a file's tests, with the unpacked extension, and with our stand-ins answering for every site. */
export function useExtension() {
  const file = scratch();
  let errors;
  beforeAll(async () => {
    folder = buildExtension(file("build"), "chrome", "--no-zip");
    const flags = [`--disable-extensions-except=${folder}`, `--load-extension=${folder}`];
    context = await chromium.launchPersistentContext("", chromiumOptions(flags));
    await context.route(/^https:/, (route) => route.fulfill(siteReply(route.request().url())));
    worker = context.serviceWorkers()[0] ?? (await context.waitForEvent("serviceworker"));
    options = await context.newPage();
    await options.goto(worker.url().replace("background.js", "options.html"));
    page = await context.newPage();
    page.on("pageerror", (error) => errors.push(error));
  });
  afterAll(() => context.close());
  beforeEach(async () => {
    errors = [];
    await options.evaluate(() => chrome.storage.local.clear());
  });
  afterEach(() => expect(errors).toEqual([]));
}

export const button = () => page.getByRole("button", { name: "Suggest titles" });
export const shownTitles = () => page.locator(".retitle-title").allTextContents();
export const settled = () => page.locator(".retitle-status", { hasText: /\.$/ }).textContent();

/** Headless Chromium has no window to take a browser shortcut, so its event is raised in the worker. */
export async function pressShortcut() {
  await page.bringToFront();
  await worker.evaluate(async () =>
    chrome.commands.onCommand.dispatch("suggest", (await chrome.tabs.query({ active: true }))[0]),
  );
}

/** Records the questions that reach the worker. */
export async function overhear() {
  await options.evaluate(() => {
    if (!window.heard)
      chrome.runtime.onMessage.addListener(({ kind, question }) => void (kind === "suggest" && heard.push(question)));
    window.heard = [];
  });
  return () => options.evaluate(() => window.heard.at(-1));
}

/** No test can press a button of the browser's prompt. A host that is allowed on its extensions page needs none. */
export async function agreeInAdvance(hosts) {
  const tab = await context.newPage();
  await tab.goto("chrome://extensions");
  const id = new URL(worker.url()).host;
  for (const host of hosts)
    await tab.evaluate((grant) => chrome.developerPrivate.addHostPermission(...grant), [id, `https://${host}/*`]);
  await tab.close();
}
