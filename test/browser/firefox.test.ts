import puppeteer from "puppeteer-core";
import { expect, it, onTestFinished } from "vitest";
import { programOnPath } from "../support/browser.js";
import { scratch } from "../support/command.js";
import { buildExtension } from "../support/extension.js";
import { siteReply } from "../support/site-pages.js";

const file = scratch();

it("loads in Firefox, runs the model and sets the title", async () => {
  const { firefox } = buildExtension(file("build"));
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: programOnPath("FIREFOX", ["firefox-esr", "firefox"]),
    // No name resolves, so the test reaches only what it serves itself.
    extraPrefsFirefox: { "network.dns.disabled": true, "network.proxy.type": 0 },
  });
  onTestFinished(() => browser.close());
  await browser.installExtension(firefox);
  const page = await browser.newPage();
  await page.setRequestInterception(true);
  page.on("request", (request) => request.respond(siteReply(request.url())));
  await page.goto("https://stackoverflow.com/posts/7/edit?form=edit");
  await page.type("#title", "what is difference between a list and a tuple");
  await page.locator(".retitle-open").click();
  await page.locator(".retitle-footer button").click();
  await page.waitForSelector(".retitle-source-model", { timeout: 120_000 });
  const titles = await page.$$eval(".retitle-title", (rows) => rows.map((row) => row.textContent));
  expect(titles).toContain("What is the difference between a list and a tuple?");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  expect(await page.evaluate(() => [document.querySelector("#title").value, submitted])).toEqual([titles[0], []]);
  expect(await page.$eval("#edit-comment-7", (field) => field.value)).toMatch(/^Title: /);
});
