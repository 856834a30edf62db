import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { chromiumOptions } from "./browser.js";
import { siteReply } from "./site-pages.js";

export function buildExtension(out) {
  execFileSync(process.execPath, ["--import", "tsx", "scripts/build-extension.ts", "--out", out]);
  return { chrome: join(out, "retitle-chrome"), firefox: join(out, "retitle-firefox") };
}

/** Chromium with the unpacked extension, and with our stand-in answering for every site. */
export async function launchWithExtension(folder, options = {}) {
  const context = await chromium.launchPersistentContext("", {
    ...chromiumOptions([`--disable-extensions-except=${folder}`, `--load-extension=${folder}`]),
    ...options,
  });
  await context.route(/^https:/, (route) => route.fulfill(siteReply(route.request().url())));
  const worker = context.serviceWorkers()[0] ?? (await context.waitForEvent("serviceworker"));
  return { context, worker, optionsUrl: worker.url().replace("background.js", "options.html") };
}
