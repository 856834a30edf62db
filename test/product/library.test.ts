import { afterAll, describe, expect, it } from "vitest";
import { createSuggester, RetitleError, suggest } from "../../dist/node/index.js";
import { collect } from "../support/command.js";
import { questions } from "../support/titles.js";

const suggester = await createSuggester({ threads: 1 });
afterAll(() => suggester.close());
const titlesFor = async (question, options) =>
  (await suggester.suggest(question, options)).suggestions.map(({ title }) => title);
const variantKey = (title) => title.toLowerCase().replace(/\s|[?.!]+$/g, "");

describe("with the default model", () => {
  it("offers ranked, distinct titles that are not the input", async () => {
    for (const { title, suggestions } of await collect(suggester.suggestAll(questions))) {
      const titles = suggestions.map((suggestion) => suggestion.title);
      const scores = suggestions.map(({ score }) => score);
      if (/^[a-z]/.test(title)) expect(titles.length).toBeGreaterThan(0);
      for (const score of scores) expect(score).toBeGreaterThanOrEqual(0.3);
      expect(titles.length).toBeLessThanOrEqual(5);
      expect(titles).not.toContain(title);
      expect(new Set(titles.map(variantKey)).size).toBe(titles.length);
      expect(suggestions.filter(({ type }) => type === "fix").length).toBeLessThanOrEqual(1);
      for (const { edits, reasons } of suggestions) expect(Math.min(edits.length, reasons.length)).toBeGreaterThan(0);
    }
  });

  it("mends grammar, which no rule can", async () => {
    const { suggestions } = await suggester.suggest({
      title: "What is difference between list and tuple?",
      tags: ["python"],
    });
    expect(suggestions[0]).toMatchObject({
      source: "model",
      title: expect.stringMatching(/^What is the difference between/),
    });
  });

  it("never calls a title worth editing without saying why", async () => {
    const flagged = (await collect(suggester.suggestAll(questions))).filter(({ verdict }) => verdict === "edit");
    expect(flagged.length).toBeGreaterThan(5);
    expect(flagged.filter(({ findings }) => findings.length === 0)).toEqual([]);
  });

  it("flags a rough title and keeps a good one", async () => {
    expect((await suggester.suggest(questions[0])).verdict).toBe("edit");
    expect(
      (await suggester.suggest({ title: "How do I merge two dictionaries in Python?", tags: ["python"] })).verdict,
    ).toBe("keep");
  });

  it("finishes the first suggestion, so that asking again brings nothing", async () => {
    const question = { title: "why my docker container exit immediatly", tags: ["docker"] };
    const titles = await titlesFor(question);
    expect(titles).toEqual(["Why does my Docker container exit immediately?"]);
    expect(await titlesFor({ ...question, title: titles[0] })).toEqual([]);
  });

  it("keeps cosmetic variants when asked", async () => {
    const titles = await titlesFor(questions[0], { keepVariants: true, count: 10 });
    expect(new Set(titles.map(variantKey)).size).toBeLessThan(titles.length);
  });

  it("answers the same in a batch, alone, at once, and for the verdict only", async () => {
    const batched = await collect(suggester.suggestAll(questions));
    const alone = await Promise.all(questions.map((question) => suggester.suggest(question)));
    const judged = await collect(suggester.judgeAll(questions));
    for (const [index, answer] of batched.entries()) {
      expect(alone[index].suggestions[0]?.title).toBe(answer.suggestions[0]?.title);
      expect(alone[index].editProbability).toBeCloseTo(answer.editProbability, 1);
      expect(judged[index].editProbability).toBeCloseTo(answer.editProbability, 1);
    }
  });

  it.each([
    ["how do I restart a stopped container?", ["container"], [/\bcontainer/]],
    ["sharing types between Rust, Go and Python", ["go", "python"], ["Rust", "Go", "Python"]],
    ["load a .env file in .NET 8", [], [" .env ", /(^| )\.NET 8/]],
    ["escape $" + "{HOME} and ~\\tmp in List<T>", [], ["$" + "{HOME}", "~\\tmp", "List<T>"]],
    ["why does </s> follow <unk> inside <body>?", [], [/<\/s>.*<unk>.*<body>/]],
    ["why parseInt fails after upgrade from 4.1.1 to 4.1.3", [], [/parseInt.*4\.1\.1.*4\.1\.3/]],
    ["gradle can not exclude a module", [], [/not|n't/]],
    ["sort names like Müller, Łukasz and 李雷 in python", [], [/Müller.*Łukasz.*李雷/]],
    ["Why does git ignore it?!?", [], [/^[^?!]*it[^?!]*\??$/]],
  ])("keeps what matters in every suggestion for %s", async (title, tags, parts) => {
    const titles = await titlesFor({ title, tags }, { count: 10 });
    expect(titles.length).toBeGreaterThan(0);
    // The editors' list promises only code, numbers and negation.
    if (/[<\d]| not /.test(title))
      titles.push(...(await titlesFor({ title, tags }, { count: 10, keepVariants: true })));
    for (const suggestion of titles) for (const part of parts) expect(suggestion).toMatch(part);
  });

  it("copies code and other scripts through the network itself", async () => {
    const { suggestions } = await suggester.suggest(
      { title: "how print 李雷 and {x} in java", tags: ["java"] },
      { keepVariants: true },
    );
    expect(suggestions.find(({ source }) => source === "model").title).toMatch(/李雷.*\{x\}/);
  });

  it("does not rewrite another language", async () => {
    expect(await suggester.suggest({ title: "Как перевернуть строку без цикла?" })).toMatchObject({
      verdict: "keep",
      suggestions: [],
    });
  });

  it.each(["", "HELP!!! urgent plz", "Python code not working", "Weird pandas problem"])(
    "draws titles from the body for the title '%s'",
    async (title) => {
      const body = "I get a KeyError when I merge two pandas dataframes on a column. How can I merge them?";
      const answer = await suggester.suggest({ title, body, tags: ["python", "pandas"] });
      expect(answer.verdict).toBe("edit");
      expect(answer.suggestions[0].title).toMatch(/merg|KeyError/i);
    },
  );
});

it("uses no model under rulesOnly", async () => {
  const answer = await suggest({ title: "cant open socket on port 80" }, { rulesOnly: true, model: "no-such-folder" });
  expect(answer).toMatchObject({
    verdict: "edit",
    suggestions: [{ title: "Can't open socket on port 80", source: "rule" }],
  });
  expect(await suggest({ title: answer.suggestions[0].title }, { rulesOnly: true })).toMatchObject({
    verdict: "keep",
    suggestions: [],
  });
});

it.each([
  [{ title: "x".repeat(1001) }, "1,000 characters"],
  [{ title: "A title", body: "é".repeat(500_001) }, "1 MB"],
  [{ title: 7 }, '"title" must be text'],
  [{ body: "text" }, '"title" is missing'],
  [{ title: " " }, "neither a title nor a body"],
  [{ title: "A title", tags: "python" }, '"tags" must be a list'],
  [null, "expected an object"],
])("refuses bad input, case %#", async (question, message) => {
  await expect(suggester.suggest(question)).rejects.toThrow(message);
  await expect(suggester.suggest(question)).rejects.toBeInstanceOf(RetitleError);
});

it("refuses an option that is unknown, misplaced or of the wrong type, in every call", async () => {
  const question = { title: "how to sort a list" };
  await expect(suggest(question, { rules_only: true })).rejects.toThrow(/"rules_only" is not known.*rulesOnly/);
  await expect(suggest(question, { rulesOnly: "false" })).rejects.toThrow('"rulesOnly" must be true or false');
  await expect(suggest({ ...question, rulesOnly: true })).rejects.toThrow("no part of the question");
  await expect(createSuggester({ count: 3 })).rejects.toThrow('"count" is not known');
  await expect(suggester.suggest(question, { rulesOnly: true })).rejects.toThrow('"rulesOnly" is not known');
  await expect(suggester.suggestAll([question], { n: 3 }).next()).rejects.toThrow('"n" is not known');
  await expect(suggester.suggest(question, { count: 21 })).rejects.toBeInstanceOf(RetitleError);
});

it("answers the calls in progress before it closes, and refuses later ones", async () => {
  const own = await createSuggester({ threads: 1 });
  const pending = own.suggest(questions[0]);
  await own.close();
  expect((await pending).suggestions.length).toBeGreaterThan(0);
  await expect(own.suggest(questions[0])).rejects.toThrow("closed");
});
