import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { readPairs } from "../../src/node/posts/questions.js";
import { launchChromium } from "../support/browser.js";
import { jsonLines, retitleJson, scratch, toJsonLines } from "../support/command.js";

const file = scratch();
const markup = "</script><img src=x onerror=alert(1)>";

it("filters, takes choices by keyboard, keeps them over a reload, and exports pairs", async () => {
  const rows = [
    { id: 1, title: "python how to merge dicts plz", body: "Two dicts.\n\n    a = {}", tags: ["python"] },
    {
      id: 2,
      title: `why does ${markup} run in javascript`,
      body: `\`${markup}\``,
      tags: [markup],
      link: "javascript:alert(1)",
    },
    { id: 3, title: "cant open socket on port 80", tags: ["c"] },
    ...Array.from({ length: 60 }, (_, index) => ({ id: 10 + index, title: `A fine title with the number ${index}` })),
  ];
  await retitleJson([
    "audit",
    file("q.jsonl", toJsonLines(rows)),
    "--rules-only",
    "--site",
    "superuser",
    "--out",
    file("w.html"),
  ]);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(file("w.html")).href);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const status = () => page.getByRole("status").textContent();

  expect(await page.locator(".retitle-title").nth(1).textContent()).toBe(rows[1].title);
  expect([await page.locator("img").count(), requests.length]).toEqual([0, 1]);
  expect(await page.getByRole("link").nth(1).getAttribute("href")).toBe("https://superuser.com/posts/2/edit");
  expect(await page.locator(".card").first().locator("ins").allTextContents()).toContain("How");

  await press("a", "a", "u", "r", "e", "End");
  await page.keyboard.type(" as a user");
  await press("Enter");
  await page.reload();
  expect(await status()).toBe("63 of 63 titles. 2 accepted, 1 rejected.");
  await press(...Array(55).fill("j"));
  expect(await page.locator(".card").count()).toBe(63);
  await press("/");
  await page.keyboard.type("[python] merge");
  expect(await status()).toMatch(/^1 of 63/);

  async function exported(name) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
    await download.saveAs(file(download.suggestedFilename()));
    return file(download.suggestedFilename());
  }
  expect(await readPairs(await exported("Export accepted pairs"))).toMatchObject([
    { id: 1, edited: "How to merge dicts in Python?", body: "Two dicts. <code> a = {}", bodyFormat: "flattened" },
    { id: 3, title: rows[2].title, edited: "Can't open socket on port 80 as a user" },
  ]);
  const all = jsonLines(readFileSync(await exported("Export all choices"), "utf8"));
  expect(all.map(({ choice }) => choice)).toEqual(["accepted", "rejected", "accepted"]);
});

it("shows the choices that the first release stored, and each title's findings", async () => {
  await retitleJson(["audit", "test/fixtures/worklist-v1/q.jsonl", "--rules-only", "--out", file("stored.html")]);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const entries = JSON.parse(readFileSync("test/fixtures/worklist-v1/storage.json", "utf8"));
  await page.addInitScript((stored) => Object.assign(localStorage, stored), entries);
  await page.goto(pathToFileURL(file("stored.html")).href);
  expect((await page.locator(".state").allTextContents()).sort()).toEqual(["", "accepted", "rejected"]);
  expect(await page.locator(".retitle-findings li").count()).toBeGreaterThan(1);
});
