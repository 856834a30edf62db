import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import puppeteer from "puppeteer-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { programOnPath } from "../support/browser.js";
import { scratch } from "../support/command.js";
import { buildExtension } from "../support/extension.js";
import { siteReply } from "../support/site-pages.js";

const file = scratch();
let folder, manifest, browser, page;

beforeAll(async () => {
  folder = buildExtension(file("build"), "firefox");
  browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: programOnPath("FIREFOX", ["firefox-esr", "firefox"]),
    // No name resolves, so the test reaches only what it serves itself.
    extraPrefsFirefox: { "network.dns.disabled": true, "network.proxy.type": 0 },
  });
  // Firefox lets no test open the options page, where sites are added. This copy has two from the start.
  manifest = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));
  const host_permissions = ["https://github.com/*", "https://forum.example.org/*"];
  writeFileSync(join(folder, "manifest.json"), JSON.stringify({ ...manifest, host_permissions }));
  await browser.installExtension(folder);
  page = await browser.newPage();
  await page.setRequestInterception(true);
  page.on("request", (request) => request.respond(siteReply(request.url())));
});
afterAll(() => browser.close());

const titles = () => page.$$eval(".retitle-title", (rows) => rows.map((row) => row.textContent));

async function useFirst() {
  const [first] = await titles();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  return first;
}

it("zips what it unpacks, with one manifest that demands no host", () => {
  const zip = unzipSync(readFileSync(`${folder}.zip`), { filter: ({ name }) => name.endsWith("manifest.json") });
  expect(Object.keys(zip)).toEqual(["manifest.json"]);
  expect(JSON.parse(Buffer.from(zip["manifest.json"]).toString())).toEqual(manifest);
  expect([manifest.permissions, manifest.host_permissions]).toEqual([["storage", "scripting"], undefined]);
});

it("loads in Firefox, runs the model and sets the title", async () => {
  await page.goto("https://stackoverflow.com/posts/7/edit?form=edit");
  await page.type("#title", "what is difference between a list and a tuple");
  await page.locator(".retitle-open").click();
  await page.locator(".retitle-footer button").click();
  await page.waitForSelector(".retitle-source-model", { timeout: 120_000 });
  expect(await titles()).toContain("What is the difference between a list and a tuple?");
  const first = await useFirst();
  expect(await page.evaluate(() => [document.querySelector("#title").value, submitted])).toEqual([first, []]);
  expect(await page.$eval("#edit-comment-7", (field) => field.value)).toMatch(/^Title: /);
});

it.each([
  ["github.com", "/ann/app/issues/new?form=plain"],
  ["forum.example.org", "/latest?form=newTopic"],
])("sets a controlled title on %s, which has its permission", async (host, path) => {
  await page.goto(`https://${host}${path}`);
  await page.type("[data-state=title]", "cant export report to pdf");
  await page.locator(".retitle-open").click();
  await page.waitForFunction(() => document.querySelector(".retitle-status").textContent.endsWith("."));
  const edge = (selector, side) => page.$eval(selector, (box, name) => box.getBoundingClientRect()[name], side);
  expect(await edge(".retitle", "top")).toBeGreaterThan(await edge("[data-state=title]", "bottom"));
  const first = await useFirst();
  expect(await page.$eval("[data-state=title]", ({ state }) => state)).toBe(first);
});
