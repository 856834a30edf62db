import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { afterAll, expect, it } from "vitest";
import { launchChromium } from "../support/browser.js";
import { retitle, retitleJson, scratch, toJsonLines } from "../support/command.js";

const file = scratch();
const browser = await launchChromium();
afterAll(() => browser.close());

const markup = "</script><img src=x onerror=alert(1)>";
const pairs = Array.from({ length: 40 }, (_, n) => ({
  title: `draft ${n} ${markup}`,
  edited: `Final ${n}`,
  body: `\`${markup}\``,
}));
const predictions = (word) => file(`${word}.csv`, pairs.map((_, n) => `${word} ${n} ${markup}\n`).join(""));
const make = (out, sample) => [
  ...["survey", "make", file("pairs.jsonl", toJsonLines(pairs)), "--sample", String(sample), "--out", file(out)],
  ...["--predictions", `secretone=${predictions("Good")}`, "--predictions", `secrettwo=${predictions("Poor")}`],
];

async function open(path, prepare = () => {}) {
  const page = await (await browser.newContext()).newPage();
  const incidents = [];
  page.on("pageerror", (error) => incidents.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || incidents.push(request.url()));
  await page.addInitScript(prepare);
  await page.goto(pathToFileURL(path).href);
  return { page, incidents };
}

async function rateQuestion(page) {
  for (const candidate of await page.locator(".candidate").all()) {
    const isGood = (await candidate.locator("> legend").textContent()).startsWith("Good");
    await candidate
      .getByRole("group", { name: "improved" })
      .getByText(isGood ? "Yes" : "No")
      .click();
    for (const name of ["similarity", "naturalness", "informativeness"]) {
      await candidate
        .getByRole("group", { name })
        .getByText(isGood ? "4" : "0")
        .click();
    }
  }
}

async function save(page, path) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Save ratings" }).click(),
  ]);
  await download.saveAs(path);
  return path;
}

it("takes ratings over a reload, and scores them for the right systems", async () => {
  const { page: path, key } = await retitleJson(make("short.html", 3));
  const { page, incidents } = await open(path);
  await page.getByLabel("Your name or code").fill("rater 1");
  await rateQuestion(page);
  await page.getByRole("button", { name: "Next" }).click();
  await rateQuestion(page);
  await page.reload();
  expect(await page.locator("h2").textContent()).toBe("Question 2 of 3");
  expect(await page.locator(":checked").count()).toBe(8);
  expect(await page.getByRole("status").textContent()).toBe("2 of 3 rated.");
  await page.getByRole("button", { name: "First unrated" }).click();
  await rateQuestion(page);

  const { systems, comparisons } = await retitleJson([
    "survey",
    "score",
    await save(page, file("ratings.json")),
    "--key",
    key,
  ]);
  expect(systems).toMatchObject([
    { name: "secretone", titles: 3, improved: 100, naturalness: { mean: 4 } },
    { name: "secrettwo", titles: 3, improved: 0, naturalness: { mean: 0 } },
  ]);
  expect(comparisons[0].fisherP).toBeCloseTo(0.1);
  expect(await page.locator("dd", { hasText: markup }).count()).toBe(1);
  expect(await page.locator("img").count()).toBe(0);
  expect(incidents).toEqual([]);
});

it("works where the browser stores nothing, says so, and saves whole questions only", async () => {
  const { page: path } = await retitleJson(make("unstored.html", 2));
  const { page } = await open(path, () => {
    Storage.prototype.setItem = () => {
      throw new Error("refused");
    };
  });
  await page.getByLabel("Your name or code").fill("rater 2");
  await rateQuestion(page);
  await page.getByRole("button", { name: "Next" }).click();
  await page.getByText("Yes").first().click();
  expect(await page.getByRole("status").textContent()).toMatch(/1 of 2 rated.*stores nothing/);
  expect(JSON.parse(readFileSync(await save(page, file("part.json")), "utf8")).ratings).toHaveLength(2);
});

it("names no system in the page, and the seed fixes the sample but not the order", async () => {
  const made = [await retitleJson(make("a.html", 40)), await retitleJson(make("b.html", 40))];
  expect(readFileSync(made[0].page, "utf8")).not.toContain("secret");
  const [a, b] = made.map(({ key }) =>
    JSON.parse(readFileSync(key, "utf8")).questions.map((titles) => titles.map(({ title }) => title)),
  );
  expect(a.map((titles) => titles.toSorted())).toEqual(b.map((titles) => titles.toSorted()));
  expect(a).not.toEqual(b);
  expect((await retitle(make("a.html", 40))).stderr).toContain("choose another --out");
});
