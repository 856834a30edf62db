import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { policy } from "../../src/core/policy.js";
import { Random } from "../../src/core/random.js";
import { readPairs } from "../../src/node/posts/questions.js";
import { launchChromium } from "../support/browser.js";
import { jsonLines, retitle, retitleJson, scratch, toJsonLines } from "../support/command.js";
import { gitHubIssue, noGitHubEnv } from "../support/github.js";
import { mockService } from "../support/mock-service.js";
import { openWorklist } from "../support/worklist-page.js";

const file = scratch();
const markup = "</script><img src=x onerror=alert(1)>";
const fixture = (version, name) => `test/fixtures/worklist-v${version}/${name}`;
const storedBy = (version) => JSON.parse(readFileSync(fixture(version, "storage.json"), "utf8"));

let browser;
beforeAll(async () => {
  const audit = (version) =>
    retitleJson(["audit", fixture(version, "q.jsonl"), "--rules-only", "--out", file(`v${version}.html`)]);
  [browser] = await Promise.all([launchChromium(), audit(1), audit(2)]);
});
afterAll(() => browser?.close());

async function newContext(options = {}) {
  const context = await browser.newContext(options);
  onTestFinished(() => context.close());
  return context;
}

const open = async (options = {}) => openWorklist(await newContext(options), file("v2.html"));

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
  const context = await newContext();
  const requests = [];
  context.on("request", (request) => requests.push(request.url()));
  const tab = await openWorklist(context, file("w.html"));
  const { page, press, status } = tab;

  expect(await page.locator(".retitle-title").nth(1).textContent()).toBe(rows[1].title);
  expect([await page.locator("img").count(), requests.length]).toEqual([0, 1]);
  expect(await page.getByRole("link").nth(1).getAttribute("href")).toBe("https://superuser.com/posts/2/edit");
  expect(await page.locator(".card").first().locator("ins").allTextContents()).toContain("How");

  await press("a", "a", "u", "r", "e", "End");
  await page.keyboard.type(" as a user");
  await press("Enter");
  await tab.reload();
  expect(await status()).toBe("63 of 63 titles. 2 accepted, 1 rejected.");
  await press(...Array(55).fill("j"));
  expect(await page.locator(".card").count()).toBe(63);
  await press("/");
  await page.keyboard.type("[python] merge");
  expect(await status()).toMatch(/^1 of 63/);

  expect(await readPairs(file("pairs.jsonl", await tab.download("Export accepted pairs")))).toMatchObject([
    { id: 1, edited: "How to merge dicts in Python?", body: "Two dicts. <code> a = {}", bodyFormat: "flattened" },
    { id: 3, title: rows[2].title, edited: "Can't open socket on port 80 as a user" },
  ]);
  const all = jsonLines(await tab.download("Export all choices"));
  expect(all.map(({ choice }) => choice)).toEqual(["accepted", "rejected", "accepted"]);
});

it("speaks of issues, and exports what apply sends to GitHub", async () => {
  const body = "The exporter crashes when the CSV file has an empty header row.";
  const issue = gitHubIssue(7, { title: "It crashes", body, labels: ["good first issue"] });
  const source = file("issues.json", JSON.stringify([issue, gitHubIssue(8)]));
  const { stderr } = await retitle(["audit", source, "--keep-variants", "--out", file("issues.html")]);
  const tab = await openWorklist(await newContext(), file("issues.html"));
  expect(readFileSync(file("issues.html"), "utf8")).toContain('"source":"model"');
  expect(stderr + (await tab.page.locator("body").innerText())).not.toContain("Stack Overflow");
  await tab.page.getByPlaceholder("Words or [label]").fill("[good first issue] crashes");
  expect(await tab.page.getByRole("link", { name: "Open issue" }).getAttribute("href")).toBe(issue.html_url);
  await tab.page.getByLabel("New title").fill("Exporter crashes on an empty header");
  await tab.press("Enter");

  const api = await mockService({
    "GET /repos/acme/widgets/issues/7": () => issue,
    "GET /repos/acme/widgets/issues/7/:history": () => [],
    "PATCH /repos/acme/widgets/issues/7": ({ body: change }) => Object.assign(issue, change),
  });
  const accepted = file("accepted.jsonl", await tab.download("Export accepted pairs"));
  await retitle(["apply", accepted, "--yes", "--api-url", api.url], { env: { ...noGitHubEnv, GITHUB_TOKEN: "t" } });
  expect(issue.title).toBe("Exporter crashes on an empty header");
});

it("warns once of Stack Overflow's policy when a model's wording is offered for a question", async () => {
  const question = { title: "python how to merge dicts", tags: ["python"] };
  const source = file("one.jsonl", toJsonLines([question]));
  const { stderr } = await retitle(["audit", source, "--keep-variants", "--out", file("one.html")]);
  const { page } = await openWorklist(await newContext(), file("one.html"));
  for (const text of [stderr, await page.locator("body").innerText()])
    expect(text.split(policy.warning)).toHaveLength(2);
});

it("shows the choices that the first release stored, and each title's findings", async () => {
  const tab = await openWorklist(await newContext(), file("v1.html"));
  await tab.reloadWith(storedBy(1));
  expect(await tab.states()).toEqual(["accepted", "rejected", ""]);
  expect(await tab.page.locator(".retitle-findings li").count()).toBeGreaterThan(1);
  expect(await tab.exported()).toMatchObject(jsonLines(readFileSync(fixture(1, "accepted-pairs.jsonl"), "utf8")));

  await tab.press("u");
  await tab.reload();
  expect(await tab.states()).toEqual(["", "rejected", ""]);
  expect(await tab.page.evaluate(() => ({ ...localStorage }))).toMatchObject(storedBy(1));
});

it("reads stored choices of version 2, beside shared, damaged and newer ones", async () => {
  const tab = await open();
  await tab.reloadWith(storedBy(2));
  expect((await tab.cards()).filter(({ state }) => state)).toMatchObject([
    { title: "python how to merge dicts", state: "accepted", wording: "How to merge two dicts?" },
    { tags: ["c"], state: "accepted", wording: "Can't bind port 80" },
    { tags: ["go"], state: "rejected" },
    { title: "Is a tuple faster than a list?", state: "draft", wording: "Are tuples" },
  ]);
});

it("takes a choice back when its wording changes, and keeps the wording over a filter and a reload", async () => {
  const tab = await open();
  const [{ wording }] = await tab.cards();
  await tab.press("a", "k", "e", "End", "2");
  expect((await tab.cards())[0]).toMatchObject({ state: "draft", wording: `${wording}2` });
  await tab.press("Escape", "u");
  expect((await tab.cards())[0]).toMatchObject({ state: "accepted", wording });

  await tab.press("e", "End", "3");
  await tab.filter("Rejected");
  await tab.filter("All titles");
  expect((await tab.cards())[0].wording).toBe(`${wording}3`);
  await tab.reload();
  await tab.press("a");
  expect(await tab.exported()).toMatchObject([{ edited: `${wording}3` }]);
  await tab.press("k", "2");
  expect([(await tab.states())[0], await tab.exported()]).toEqual(["draft", []]);
});

it("undoes the latest choice, or that of the title moved to, and decides once for a held key", async () => {
  const tab = await open();
  const firstThree = async () => (await tab.states()).slice(0, 3);
  await tab.press("j", "r", "k", "k", "a", "u");
  expect(await firstThree()).toEqual(["", "rejected", ""]);
  await tab.press("a", "j", "r", "k", "k", "u");
  expect(await firstThree()).toEqual(["accepted", "", "rejected"]);
  await tab.press("u", "u");
  expect(await firstThree()).toEqual(["", "", ""]);
  for (let repeat = 0; repeat < 3; repeat++) await tab.page.keyboard.down("r");
  expect(await firstThree()).toEqual(["rejected", "", ""]);
});

it("does not type commands into a title that has no suggestion", async () => {
  const tab = await open();
  await tab.press("/");
  await tab.page.keyboard.type("tuple");
  await tab.press("Enter", "a", "j", "j", "a", "Enter");
  expect(await tab.cards()).toMatchObject([{ state: "", wording: "" }]);
  expect(await tab.page.getByRole("alert").textContent()).toMatch(/^Nothing to accept/);
});

it("decides one title for a double click or a double tap, and undoes by mouse and by touch", async () => {
  const tab = await open({ viewport: { width: 360, height: 400 }, hasTouch: true });
  const { mouse, touchscreen } = tab.page;
  const accept = tab.button(0, "Accept");
  await accept.scrollIntoViewIfNeeded();
  const box = await accept.boundingBox();
  const doubleTap = (x, y) => touchscreen.tap(x, y).then(() => touchscreen.tap(x, y));
  for (const [twice, once] of [
    [(x, y) => mouse.dblclick(x, y), "click"],
    [doubleTap, "tap"],
  ]) {
    await twice(box.x + 9, box.y + 9);
    expect([await accept.boundingBox(), await tab.status()]).toEqual([box, "8 of 8 titles. 1 accepted, 0 rejected."]);
    await tab.button(0, "Undo")[once]();
    expect(await tab.status()).toMatch("0 accepted");
  }
});

it("gives a choice each to questions with the same title and no id", async () => {
  const tab = await open();
  await tab.page.getByRole("searchbox").fill("socket");
  await tab.press("Enter", "a", "r");
  await tab.reload();
  const same = (await tab.cards()).filter(({ title }) => title.includes("socket"));
  expect(same.map(({ state }) => state)).toEqual(["accepted", "rejected", ""]);
  expect(await tab.exported()).toHaveLength(1);
});

it("shows a body's paragraphs and code blocks in order, within a phone's width", async () => {
  const { page } = await open({ viewport: { width: 360, height: 640 } });
  const body = page.locator(".card", { hasText: "merge dicts" }).locator("details");
  await body.locator("summary").click();
  expect(
    await body.locator("p, pre").evaluateAll((parts) => parts.map((part) => [part.tagName, part.textContent])),
  ).toEqual([
    ["P", "I have two dicts."],
    ["PRE", "a = {}\nb = a + a"],
    ["P", "It fails with:"],
    ["PRE", expect.stringMatching(/^TypeError: <b>x+ …$/)],
  ]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

it("leaves storage alone until the browser answers, and warns when a choice is not stored", async () => {
  const context = await newContext();
  await context.addInitScript(() => {
    const refuse = () => {
      throw new Error("refused");
    };
    const answer = () => Object.defineProperty(window, "localStorage", { get: () => ({ setItem: refuse }) });
    Object.defineProperty(window, "localStorage", { get: refuse, configurable: true });
    navigator.storage.persisted = () => new Promise((resolve) => setTimeout(resolve, 100)).then(answer);
  });
  const tab = await openWorklist(context, file("v2.html"));
  expect(await tab.status()).not.toMatch("does not keep");
  await tab.press("a");
  await tab.page.evaluate(() => dispatchEvent(new Event("focus")));
  expect(await tab.status()).toMatch(/1 accepted.*does not keep/);
  expect(await tab.exported()).toHaveLength(1);
});

it("exports what the screen shows as accepted, after random actions in two tabs", async () => {
  const random = new Random(14);
  const context = await newContext();
  const tabs = [await openWorklist(context, file("v2.html")), await openWorklist(context, file("v2.html"))];
  const keys = [..."aaaarujjjkkee12x ", "Enter", "Enter", "Escape", "Backspace"];
  let compared = 0;
  for (let round = 0; round < 4; round++) {
    const [tab, other] = random.shuffled(tabs);
    // The tab that waits lists only the accepted titles, and has to add the new ones by itself.
    await other.filter("Accepted");
    await tab.filter("All titles");
    for (let step = 0; step < 30; step++) {
      const count = random.chance(0.15) ? await tab.page.locator(".card").count() : 0;
      if (count > 0) {
        const button = tab.button(random.below(count), random.pick(["Accept", "Accept", "Reject", "Undo"]));
        await button.click({ force: true, clickCount: random.pick([1, 2]) });
      } else if (random.chance(0.03)) await tab.filter(random.pick(["Undecided", "Accepted", "All titles"]));
      else await tab.press(random.pick(keys));
    }
    if ((await tab.page.locator(".card").count()) < 8) await tab.filter("All titles");
    const cards = await tab.cards();
    const accepted = cards.filter(({ state }) => state === "accepted");
    const pairs = accepted.map(({ title, tags, wording }) => ({ title, tags, edited: wording }));
    expect(await tab.exported()).toMatchObject(pairs);
    const acceptedInOther = async () => (await other.cards()).filter(({ state }) => state === "accepted");
    await expect.poll(acceptedInOther, { timeout: 20_000 }).toEqual(accepted);
    await tab.reload();
    expect(await tab.cards()).toEqual(cards);
    compared += accepted.length;
  }
  expect(compared).toBeGreaterThan(3);
});
