import fc from "fast-check";
import { afterAll, describe, expect, it } from "vitest";
import { assess } from "../../src/core/assess.js";
import { originalOf } from "../../src/core/guards/guard.js";
import { defaultStyle, houseStyle } from "../../src/core/house-style.js";
import { misspellingShownBy } from "../../src/core/ranking/misspelling.js";
import { judge } from "../../src/core/suggest.js";
import { openModel } from "../../src/node/model-folder.js";

describe("a misspelling", () => {
  const shownBy = (title, prose = "", tags = [], style = defaultStyle) =>
    misspellingShownBy(originalOf(title, { prose, code: "" }, tags, style));

  it.each([
    ["Empty the clipbaord on exit", "", "lexicon"],
    ["Empty the clipboad on exit", "", "lexicon"],
    ["Empty the clipbooard on exit", "", "lexicon"],
    ["Clipbeard is empty on exit", "", "lexicon"],
    ["Empty the clipbaord on exit", "My clipboard stays full.", "body"],
    ["Empty the clipbaord in Zorblot?", "I run Zorblat 2.", "body"],
    ["Empty the clipboard on exit", "", undefined],
    ["Empty the clipbaord on exit", "It is what we call a clipbaord.", undefined],
    ["Empty all clipboards on exit", "My clipboard stays full.", undefined],
    ["Call clipbaord() or app.clipbaord or clipBaord on exit", "", undefined],
    ["Close Zorblatt on exit", "", undefined],
  ])("in '%s' with the body '%s' is shown by %s", (title, body, expected) => {
    expect(shownBy(title, body)).toBe(expected);
  });

  it("is no tag, protected word or spelling of the site's", () => {
    const title = "Start Clipbord on login";
    expect(shownBy(title)).toBe("lexicon");
    expect(shownBy(title, "", ["clipbord"])).toBeUndefined();
    expect(shownBy(title, "", [], houseStyle({ protectedWords: ["Clipbord"] }))).toBeUndefined();
    expect(shownBy(title, "", [], houseStyle({ spellings: ["Clipbord"] }))).toBeUndefined();
  });

  it("is found whichever letter of a name is dropped, added, changed or swapped", () => {
    const name = "zqwxjkvyp";
    const slips = [
      (at) => name.slice(0, at) + name.slice(at + 1),
      (at) => `${name.slice(0, at)}m${name.slice(at)}`,
      (at) => `${name.slice(0, at)}m${name.slice(at + 1)}`,
      (at) => name.slice(0, at) + name[at + 1] + name[at] + name.slice(at + 2),
    ];
    fc.assert(
      fc.property(fc.constantFrom(...slips), fc.nat(name.length - 2), (slip, at) => {
        expect(shownBy(`Start ${slip(at)} on login`, name)).toBe("body");
        expect(shownBy(`Start ${slip(at)}mm on login`, name)).toBeUndefined();
      }),
      { seed: 1 },
    );
  });
});

describe("with the default model", async () => {
  const model = await openModel("model", 1);
  afterAll(() => model.release());

  it("flags a misspelt title, and keeps it when spelt right", async () => {
    const body = "How can I empty the clipboard when my program exits?";
    const questions = ["clipbaord", "clipboard"].map((word) => ({ title: `How to empty the ${word} on exit?`, body }));
    const [misspelt, right] = await judge(questions, model, defaultStyle);
    expect(misspelt.verdict).toBe("edit");
    expect(right.verdict).toBe("keep");
  });

  it("objects to poor wording and not to case or a missing mark, with or without a search", async () => {
    const questions = [
      { title: "What is difference between a list and a tuple?" },
      { title: "what is the difference between a list and a tuple" },
    ];
    for (const wanted of [0, 5]) {
      const [wording, cosmetic] = await assess(questions, model, defaultStyle, wanted);
      expect(wording.objection).toBeGreaterThan(0.5);
      expect(cosmetic.objection).toBeLessThan(0.2);
    }
  });
});
