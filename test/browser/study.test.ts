import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { launchChromium } from "../support/browser.js";
import { retitleJson, scratch, toJsonLines } from "../support/command.js";

const file = scratch();

/** Runs in the page. Sizes are as drawn, after any scaling of a chart. */
function measure() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const narrowest = (selector) => Math.min(...all(selector).map((node) => node.getBoundingClientRect().width));
  const textSize = (node) => Number.parseFloat(getComputedStyle(node).fontSize) * (node.getScreenCTM?.().a ?? 1);
  return {
    smallestText: Math.min(...all("body *").map(textSize)),
    narrowestChart: narrowest("svg"),
    narrowestExample: narrowest(".pattern li"),
    offScreen: all("body *")
      .filter((node) => node.getBoundingClientRect().right > innerWidth)
      .map((node) => node.outerHTML),
  };
}

it("draws its charts with no request, legibly at any width, and keeps titles and tags as text", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const pairs = [1, 2].map((id) => ({
    id,
    site: markup,
    title: `old ${"Unbroken".repeat(12)} ${markup}`,
    edited: `New ${id} ${markup}`,
    tags: [markup, "averylongtagthathasnoplacetobreakat"],
    byOwner: true,
  }));
  await retitleJson(["study", file("pairs.jsonl", toJsonLines(pairs)), "--out", file("report.html")]);
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(file("report.html")).href);
    expect(requests).toHaveLength(1);
    expect(await page.locator("img").count()).toBe(0);
    expect(await page.locator("figure span", { hasText: markup }).count()).toBe(2);
    expect(await page.locator("figure").count()).toBe(5);
    for (const width of [360, 1280]) {
      await page.setViewportSize({ width, height: 700 });
      const layout = await page.evaluate(measure);
      expect(layout.smallestText).toBeGreaterThanOrEqual(12);
      expect(layout.narrowestChart).toBeGreaterThan(150);
      expect(layout.narrowestExample).toBeGreaterThan(280);
      expect(layout.offScreen).toEqual([]);
    }
  } finally {
    await browser.close();
  }
});
