import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { launchChromium } from "../support/browser.js";
import { retitleJson, scratch, toJsonLines } from "../support/command.js";

const file = scratch();

it("draws its charts with no request, and keeps titles and tags as text", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const pairs = [1, 2].map((id) => ({
    id,
    site: markup,
    title: `old ${markup}`,
    edited: `New ${id} ${markup}`,
    tags: [markup],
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
    expect(await page.locator("svg text", { hasText: markup }).count()).toBe(2);
    expect(await page.locator("svg").count()).toBe(5);
    for (const chart of await page.locator("svg").all()) expect((await chart.boundingBox()).height).toBeGreaterThan(50);
  } finally {
    await browser.close();
  }
});
