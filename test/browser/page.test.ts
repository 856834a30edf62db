import { afterAll, beforeAll, expect, it } from "vitest";
import { launchChromium } from "../support/browser.js";
import { startServer } from "../support/command.js";

let browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

const settled = (page) => page.locator("#status", { hasText: /\.$/ }).textContent();

it("suggests for an example, copies a title, keeps markup as text, and says when the server is gone", async () => {
  const server = await startServer();
  const page = await (await browser.newContext({ permissions: ["clipboard-read"] })).newPage();
  const hosts = new Set();
  page.on("request", (request) => hosts.add(new URL(request.url()).origin));
  await page.goto(server.url);
  await page.getByRole("button", { name: "A tag in front" }).click();
  expect(await settled(page)).toBe("This title could be better.");
  expect(await page.getByRole("link", { name: /policy/ }).isVisible()).toBe(true);
  await page.getByRole("button", { name: "Copy: How to merge dicts in Python?" }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("How to merge dicts in Python?");

  await page.getByLabel("Title", { exact: true }).fill("");
  await page.getByRole("button", { name: "Rewrite from the body" }).click();
  await settled(page);
  expect(await page.locator(".retitle-title").first().textContent()).toMatch(/merge two dict/i);
  expect(await page.locator(".retitle-diff").count()).toBe(0);

  await page.getByLabel("Title", { exact: true }).fill("why does <img src=x onerror=alert(1)> run in javascript");
  await page.getByRole("button", { name: "Suggest titles" }).click();
  await settled(page);
  expect(await page.locator(".retitle-title").first().textContent()).toContain("<img src=x onerror=alert(1)>");
  expect([await page.locator("img").count(), [...hosts]]).toEqual([0, [server.url]]);

  await server.stop();
  await page.getByRole("button", { name: "Suggest titles" }).click();
  await expect.poll(() => page.getByRole("alert").textContent()).toContain("the server does not answer");
});

it("asks for the token of a server that has one", async () => {
  const server = await startServer(["--rules-only"], { env: { RETITLE_TOKEN: "open-sesame" } });
  const page = await browser.newPage();
  await page.goto(server.url);
  await page.getByRole("button", { name: "A tag in front" }).click();
  await page.getByLabel("token").fill("open-sesame");
  await page.keyboard.press("Enter");
  await settled(page);
  expect(await page.locator(".retitle-title").allTextContents()).toEqual(["How to merge dicts in Python?"]);
  await server.stop();
});
