import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { readPosts } from "../../src/node/posts/questions.js";
import { collect, jsonLines, retitleJson, scratch } from "../support/command.js";
import { noGitHubEnv } from "../support/github.js";
import { mockService } from "../support/mock-service.js";
import { dataPath } from "./data.js";

const file = scratch();
const saved = (name) => JSON.parse(readFileSync(dataPath("api", name), "utf8"));

async function audited(...flags) {
  await retitleJson(["audit", ...flags, "--rules-only", "--out", file("out.jsonl")], { env: noGitHubEnv });
  return jsonLines(readFileSync(file("out.jsonl"), "utf8")).sort((a, b) => b.id - a.id);
}

it("audits a real page of GitHub's issues alike from a file and from the API", async () => {
  const page = saved("github-issues-page.json");
  const { url } = await mockService({ "GET /repos/hub4j/github-api/issues": () => page });
  const rows = await audited(dataPath("api", "github-issues-page.json"));
  const issues = page.filter(({ html_url: link }) => link.includes("/issues/"));
  expect([page.length, issues.length]).toEqual([30, 18]);
  expect(rows).toMatchObject(
    issues.map(({ number, title, html_url }) => ({ id: number, title, link: html_url, kind: "issue" })),
  );
  expect(await audited("--github", "hub4j/github-api", "--api-url", url)).toEqual(rows);
});

it("reads the issue of a real webhook", async () => {
  const { number, title, html_url } = saved("github-issues-edited-payload.json").issue;
  expect(await collect(readPosts(dataPath("api", "github-issues-edited-payload.json")))).toMatchObject([
    { value: { id: number, title, link: html_url, kind: "issue" } },
  ]);
});

it("audits the real pages of Stack Exchange's API", async () => {
  const pages = [1, 2, 3].map((page) => saved(`questions-2.2-page${page}.json`));
  const { url } = await mockService({
    "GET /questions": ({ query: { page } }) => ({ ...pages[page - 1], has_more: page < 3 }),
  });
  const rows = await audited("--site", "stackoverflow", "--api-url", url);
  expect(new Set(rows.map(({ id }) => id))).toEqual(
    new Set(pages.flatMap(({ items }) => items.map((item) => item.question_id))),
  );
  expect(rows.filter(({ title }) => /&(?:#39|quot);/.test(title))).toEqual([]);
});
