import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from "vitest";
import { readBody } from "../../src/core/text/body.js";
import { createSuggester } from "../../src/node/index.js";
import { scratch } from "../support/command.js";
import { buildExtension, launchWithExtension } from "../support/extension.js";
import { forms } from "../support/site-pages.js";
import { questions } from "../support/titles.js";

const file = scratch();
const storedOptions = JSON.parse(readFileSync("test/fixtures/options-v1/storage.json", "utf8"));
const draft = "python how to merge dicts";
/** The rules find a fault in it, and only the model mends its grammar. */
const ungrammatical = "what is difference between a list and a tuple";
const ruleFix = "How to merge dicts in Python?";
let built, context, worker, optionsUrl, options, page, errors;
const requests = [];

beforeAll(async () => {
  built = buildExtension(file("build"));
  ({ context, worker, optionsUrl } = await launchWithExtension(built.chrome));
  context.on("request", (request) => requests.push(request.url()));
  options = await context.newPage();
  await options.goto(optionsUrl);
});
afterAll(() => context.close());
beforeEach(async () => {
  await options.evaluate(() => chrome.storage.local.clear());
  page = await context.newPage();
  errors = [];
  page.on("pageerror", (error) => errors.push(error));
});
afterEach(async () => {
  await page.close();
  expect(errors).toEqual([]);
});

const visit = (form, site = "stackoverflow.com") => page.goto(`https://${site}/posts/7/edit?form=${form}`);
const button = () => page.getByRole("button", { name: "Suggest titles" });
const shownTitles = () => page.locator(".retitle-title").allTextContents();
const settled = (on = page) => on.locator(".retitle-status", { hasText: /\.$/ }).textContent();
const turnOnModel = () => options.evaluate((stored) => chrome.storage.local.set(stored), storedOptions);
const addForm = (name) =>
  page.evaluate((markup) => document.querySelector("main").insertAdjacentHTML("beforeend", markup), forms[name]);

async function ask(title) {
  await page.fill("#title", title);
  await button().click();
  return settled();
}

/** Headless Chromium has no window to take a browser shortcut, so its event is raised in the worker. */
async function pressShortcut() {
  await page.bringToFront();
  await worker.evaluate(async () =>
    chrome.commands.onCommand.dispatch("suggest", (await chrome.tabs.query({ active: true }))[0]),
  );
}

/** Records the questions that reach the worker. */
async function overhear() {
  await options.evaluate(() => {
    if (!window.heard) chrome.runtime.onMessage.addListener(({ question }) => void window.heard.push(question));
    window.heard = [];
  });
  return () => options.evaluate(() => window.heard.at(-1));
}

it("asks for storage and the network's own sites alone, and zips what it unpacks", async () => {
  for (const folder of Object.values(built)) {
    const zip = unzipSync(readFileSync(`${folder}.zip`), { filter: ({ name }) => name.endsWith("manifest.json") });
    expect(Object.keys(zip)).toEqual(["manifest.json"]);
    const manifest = JSON.parse(Buffer.from(zip["manifest.json"]).toString());
    expect(manifest).toEqual(JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8")));
    expect([manifest.permissions, manifest.host_permissions]).toEqual([["storage"], undefined]);
  }
  await visit("ask", "example.com");
  await page.waitForTimeout(500);
  expect(await button().count()).toBe(0);
  await expect.poll(() => options.textContent("#shortcut")).toBe("Alt+Shift+S");
});

it("shows rule fixes alone until the policy is seen and the model turned on, site by site, with no request", async () => {
  await visit("ask");
  await button().waitFor();
  requests.length = 0;
  await ask(ungrammatical);
  expect(await shownTitles()).toEqual(["What is difference between a list and a tuple?"]);
  expect(await page.getByRole("link", { name: /Stack Overflow's policy/ }).getAttribute("href")).toContain("421831");

  await page.evaluate(() => {
    window.states = [];
    const status = document.querySelector(".retitle-status");
    const record = () => states.push([status.textContent, document.querySelectorAll(".retitle-title").length]);
    new MutationObserver(record).observe(status, { childList: true });
  });
  await page.getByRole("button", { name: "Turn on AI model suggestions on stackoverflow.com" }).click();
  await page.locator(".retitle-source-model").first().waitFor();
  expect(await shownTitles()).toEqual(["What is the difference between a list and a tuple?"]);
  expect(await page.evaluate(() => states)).toContainEqual(["Asking the model…", 1]);
  expect(requests.filter((url) => !url.startsWith("chrome-extension:"))).toEqual([]);

  await visit("ask", "unix.stackexchange.com");
  await ask(draft);
  expect(await shownTitles()).toEqual([ruleFix]);
  expect(await page.getByRole("link", { name: /unix.stackexchange.com/ }).getAttribute("href")).toContain("396626");
});

it("gives the first suggestions that Node gives", async () => {
  await turnOnModel();
  await visit("ask");
  const suggester = await createSuggester({ threads: 1 });
  let same = 0;
  for (const { title } of questions) {
    await ask(title);
    same += (await shownTitles())[0] === (await suggester.suggest({ title, tags: ["python"] })).suggestions[0]?.title;
  }
  await suggester.close();
  // The two runtimes round differently, which can turn a near tie.
  expect(same).toBeGreaterThanOrEqual(questions.length - 1);
});

it("says that a good title looks fine, and hints at the site's limits", async () => {
  await turnOnModel();
  await visit("ask");
  expect(await ask("What is the difference between a mutex and a semaphore?")).toBe("This title looks fine.");
  expect(await shownTitles()).toEqual([]);
  await ask("dict problem");
  expect(await page.textContent(".retitle-findings")).toContain("at least 15 characters, and this has 12");
  expect(await page.locator(".retitle-hint").allTextContents()).toEqual([expect.stringContaining('"problem"')]);
});

it("offers the asker's own words with the model off, at the press of a button, apart from the fix", async () => {
  await visit("inline");
  await page.fill("textarea", "How can I merge two dicts and add up the values of shared keys?");
  await ask("how to merge two dicts of counts in python");
  await page.getByRole("button", { name: "Rewrite from the body" }).click();
  await page.locator(".retitle-heading", { hasText: "Rewrites" }).waitFor();
  expect(await shownTitles()).toEqual([
    "How can I merge two dicts and add up the values of shared keys in Python?",
    "How to merge two dicts of counts in Python?",
  ]);
  expect([await page.locator(".retitle-diff").count(), await page.locator(".retitle-source-model").count()]).toEqual([
    1, 0,
  ]);
});

it("has exactly one button on an inline form that comes late, is cancelled and comes again, and reads its own body", async () => {
  await visit("answer");
  await page.fill("#wmd-input", "An answer in the making");
  await page.waitForTimeout(2000);
  await addForm("inline");
  await button().waitFor();
  await page.evaluate(() => document.querySelector(".inline-post").remove());
  await addForm("inline");
  await button().waitFor();
  await page.evaluate(() =>
    document.querySelector(".inline-post").replaceWith(document.querySelector(".inline-post").cloneNode(true)),
  );
  await page.waitForTimeout(400);
  expect(await button().count()).toBe(1);
  const lastQuestion = await overhear();
  await page.fill("#wmd-input-7", "Two dicts");
  await ask(draft);
  expect(await lastQuestion()).toEqual({ title: draft, body: "Two dicts", tags: ["python"] });
});

it("adds nothing to an answer, a tag wiki or a profile", async () => {
  await visit("answer,tagWiki,profile");
  await pressShortcut();
  await page.waitForTimeout(500);
  expect(await page.locator(".retitle").count()).toBe(0);
});

it("is accepted by keyboard without submitting, tells the counter, adds to the summary, and is undone", async () => {
  await turnOnModel();
  await visit("inline");
  await page.fill("#edit-comment-7", "fixed the code");
  await page.fill(
    "textarea",
    "How can I merge two dicts and add up the values of shared keys? I want to keep the order of insertion.",
  );
  await ask(draft);
  await page.getByRole("button", { name: "Rewrite from the body" }).click();
  await page.locator(".retitle-heading", { hasText: "Rewrites" }).waitFor();
  await settled();
  const second = (await shownTitles())[1];
  for (const key of ["ArrowDown", "ArrowDown", "ArrowUp", "ArrowDown"]) await page.keyboard.press(key);
  expect(
    await page.getByRole("button", { name: `Use: ${second}`, exact: true }).evaluate((row) => row.matches(":focus")),
  ).toBe(true);
  // Held down, so that it repeats once the title has the focus.
  await page.keyboard.down("Enter");
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  expect(await page.textContent("#counter")).toBe(`${second.length} characters`);
  expect(await page.evaluate(() => submitted)).toEqual([]);

  await page.keyboard.type(" on Linux");
  await page.getByRole("button", { name: "Save" }).click();
  expect(await page.evaluate(() => submitted)).toMatchObject([
    { title: `${second} on Linux`, "edit-comment": expect.stringMatching(/^fixed the code; Title: \w/) },
  ]);
  await page.getByRole("button", { name: "Undo" }).click();
  expect([await page.inputValue("#title"), await page.inputValue("#edit-comment-7")]).toEqual([
    draft,
    "fixed the code",
  ]);

  await ask(draft);
  await page.locator(".retitle-suggestion").first().click();
  await page.keyboard.press("Control+z");
  expect([await page.inputValue("#title"), await page.inputValue("#edit-comment-7")]).toEqual([
    draft,
    "fixed the code",
  ]);
});

it("keeps Esc from cancelling an edit in a review queue, but only while it is open", async () => {
  await visit("");
  await addForm("review");
  await ask(draft);
  await page.keyboard.press("Escape");
  expect([await page.locator(".retitle-panel").isVisible(), await page.evaluate(() => cancelled)]).toEqual([false, 0]);
  await page.keyboard.press("Escape");
  expect(await page.evaluate(() => cancelled)).toBeGreaterThan(0);
});

it.each([
  ["rich text", 0],
  ["Markdown", 1],
])(
  "reads both of the wizard's Stacks editors in %s mode but not the asker's answer, and leaves content and caret alone",
  async (_, view) => {
    await visit("wizard");
    await page.fill("#title", draft);
    await page.evaluate((type) => {
      editors[0].content = "I use `_two_` dicts.\n\n```\na = {}\n```";
      editors[2].content = "Use the union operator.";
      for (const editor of editors) editor.setView(type);
    }, view);
    await page.locator(".ProseMirror.js-editor").nth(1).click();
    await page.keyboard.type("I tried update");
    await page.waitForFunction(() => editors[1].content === "I tried update");
    // Arrow keys would race with the editor, which learns of a moved caret late and may put it back.
    await page.evaluate((back) => {
      const { editorView } = editors[1];
      const { doc, selection, tr } = editorView.state;
      editorView.dispatch(tr.setSelection(selection.constructor.create(doc, selection.from - back)));
    }, "update".length);
    const lastQuestion = await overhear();
    await pressShortcut();
    await settled();
    expect((await lastQuestion()).body).toBe("I use `_two_` dicts.\n\n```\na = {}\n```\n\nI tried update");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Escape");
    await page.keyboard.type("to ");
    expect(await page.evaluate(() => editors[1].content)).toBe("I tried to update");
  },
);

it("reads a classic body without the asker's answer, in either editor", async () => {
  await visit("selfAnswered");
  await page.fill("#wmd-input", "Two dicts");
  await page.fill("#wmd-input-42", "Use update.");
  await page.evaluate(() => (editors[0].content = "Use the union operator."));
  const lastQuestion = await overhear();
  await ask(draft);
  expect((await lastQuestion()).body).toBe("Two dicts");
});

it("finds the same prose and code in the rich editor as in its Markdown, and none of its controls", async () => {
  const markdown = [
    "# Why does `merge` fail?",
    "I call **`a.b_c()` twice**, ``echo `date` `` and [`dict`](https://example.com/) on a List\\<T\\> \\*here\\*,\nwith <kbd>F5</kbd>.  \nThen it stops.",
    "1\\. is no list ![a chart](https://example.com/chart.png)",
    "\\- nor is this",
    "```python\nif a:\n\n    b = {}\n```",
    "````\n```\nfenced\n```\n````",
    "- First `x`\n\n  ```js\n  nested()\n  ```\n- Second",
    "> KeyError: 'id'\n>\n>     quoted()",
    "| Key | Value |\n| --- | --- |\n| `k` | v |",
    "<pre><code>a &lt; b</code></pre>",
    "The end.",
  ].join("\n\n");
  await visit("edit");
  await page.fill("#title", draft);
  await page.evaluate((text) => (editors[0].content = text), markdown);
  // These open the link's tooltip, and the language picker.
  await page.locator(".js-editor a[href^='https://example']").first().click();
  await page.locator(".js-editor code .s-popover").waitFor({ state: "attached" });
  await page.locator(".js-language-selector").last().click();
  const lastQuestion = await overhear();
  await pressShortcut();
  await settled();
  expect([await page.locator(".js-editor [name=title]").count(), await page.locator(".retitle").count()]).toEqual([
    1, 1,
  ]);
  const read = readBody(await lastQuestion());
  expect(read).toEqual(readBody({ body: markdown }));
  expect(read.inlineCode).toEqual(["merge", "a.b_c()", "echo `date`", "dict", "x", "k"]);
});

it("speaks of the title once in the summary, however many suggestions are used, and keeps the user's words", async () => {
  const summary = page.locator("#edit-comment-7");
  const use = async (title) => {
    await ask(title);
    await page.locator(".retitle-suggestion").first().click();
    return summary.inputValue();
  };
  const undo = () => page.getByRole("button", { name: "Undo" }).click();
  const [mark, capital] = ["Title: added a question mark", "Title: capitalised the first word"];
  await visit("inline");
  await summary.fill("tags");
  expect(await use("How do I merge two dicts in Python")).toBe(`tags; ${mark}`);
  await summary.fill(`tags; ${mark}; code`);
  expect(await use("how do I merge two dicts in Python?")).toBe(`tags; ${capital}; code`);
  await undo();
  expect(await summary.inputValue()).toBe(`tags; ${mark}; code`);
  await undo();
  expect(await summary.inputValue()).toBe("tags; code");

  await summary.fill("x".repeat(280));
  expect(await use(draft)).toBe(`${"x".repeat(280)}; Title: reworded`);
  await summary.fill("Title: in my own words");
  expect(await use(draft)).toBe("Title: in my own words");
  await undo();
  expect(await summary.inputValue()).toBe("Title: in my own words");

  // The model's fix builds on the rules' fix, so the reasons of both hold.
  await summary.fill("");
  const first = await use(ungrammatical);
  await turnOnModel();
  expect(await use(await page.inputValue("#title"))).toBe(`${first}; added "the" before "difference"`);
  await page.keyboard.press("Control+z");
  expect(await summary.inputValue()).toBe(first);
});

it("keeps markup in a title as text", async () => {
  await turnOnModel();
  await visit("edit");
  await ask("why does <img src=x onerror=alert(1)> run in javascript");
  for (const title of await shownTitles()) expect(title).toContain("<img src=x onerror=alert(1)>");
  await page.locator(".retitle-suggestion").first().click();
  expect(await page.locator("main img").count()).toBe(0);
});

it("takes protected words and the sites from its options", async () => {
  await turnOnModel();
  await options.reload();
  await options.getByLabel("stackoverflow.com").uncheck();
  await options.getByLabel(/no suggestion may change/).fill("jquery\n");
  await expect
    .poll(() => options.evaluate(() => chrome.storage.local.get()))
    .toEqual({
      formatVersion: 1,
      modelSites: { "stackoverflow.com": false },
      protectedWords: ["jquery"],
    });
  await visit("ask");
  await ask("how to load jquery in javascript");
  expect(await shownTitles()).toEqual(["How to load jquery in JavaScript?"]);
});

it("shows errors in the panel, and loads a missing model once it is there", async () => {
  await visit("ask");
  await button().click();
  await expect.poll(() => page.getByRole("alert").textContent()).toContain("neither a title nor a body");

  cpSync(built.chrome, file("broken"), { recursive: true });
  rmSync(file("broken/model/decoder.onnx"));
  const broken = await launchWithExtension(file("broken"));
  const tab = await broken.context.newPage();
  await tab.goto("https://superuser.com/questions/ask?form=ask");
  await tab.fill("#title", draft);
  await tab.getByRole("button", { name: "Suggest titles" }).click();
  await tab.getByRole("button", { name: /Turn on/ }).click();
  await tab.getByRole("alert").filter({ hasText: "the model did not load" }).waitFor();
  expect(await tab.locator(".retitle-title").allTextContents()).toEqual([ruleFix]);
  cpSync(join(built.chrome, "model/decoder.onnx"), file("broken/model/decoder.onnx"));
  await tab.getByRole("button", { name: "Close" }).click();
  await tab.fill("#title", ungrammatical);
  await tab.getByRole("button", { name: "Suggest titles" }).click();
  await settled(tab);
  expect(await tab.locator(".retitle-source-model").count()).toBe(1);
  await broken.context.close();
});

// Last, because the handle on the worker does not outlive it.
it("answers after its worker is stopped, even in the middle of a request", async () => {
  await turnOnModel();
  await visit("ask");
  const session = await context.newCDPSession(page);
  await session.send("ServiceWorker.enable");
  await session.send("ServiceWorker.stopAllWorkers");
  await page.fill("#title", ungrammatical);
  await button().click();
  await page.getByText("Asking the model…").waitFor();
  await session.send("ServiceWorker.stopAllWorkers");
  await settled();
  expect(await page.locator(".retitle-source-model").count()).toBe(1);
});
