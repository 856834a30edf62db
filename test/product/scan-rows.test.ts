import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import fc from "fast-check";
import { Parser } from "htmlparser2";
import { expect, it } from "vitest";
import { RowSorter } from "../../src/node/dump/row-sorter.js";
import { scanRows } from "../../src/node/dump/scan-rows.js";
import { scratch } from "../support/command.js";
import { seeded } from "../support/titles.js";

const file = scratch();
const names = ["Id", "PostId", "Text", "Title", "xText"];
const space = fc.constantFrom(" ", "  ", "\r\n", "\t");
const valuePiece = fc.constantFrom(
  ...["a", " ", "é", "李", "🙂", ">", "/>", "=", "-->", " Text=", "'", '"', "\u00a0", "\u0085", "à"],
  ...["&lt;row ", "&gt;", "&amp;", "&amp;lt;", "&quot;", "&apos;", "&#xA;", "&#xD;", "&#9;", "&#x1F600;", "&#233;"],
);
const attribute = fc
  .tuple(space, fc.constantFrom("=", " = "), fc.constantFrom('"', "'"), fc.array(valuePiece, { maxLength: 8 }))
  .map(
    ([gap, equals, quote, pieces]) =>
      (name) =>
        `${gap}${name}${equals}${quote}${pieces.join("").replaceAll(quote, "")}${quote}`,
  );
const element = fc
  .tuple(
    fc.shuffledSubarray(names),
    fc.array(attribute, { minLength: 5, maxLength: 5 }),
    fc.constantFrom("/>", " />", "></row>"),
  )
  .map(([chosen, writers, end]) => `<row${chosen.map((name, index) => writers[index](name)).join("")}${end}`);
const filler = fc.constantFrom("", "\r\n  ", '<!-- <row Id="0" /> -->', "<!---->\n");
const documents = fc
  .tuple(filler, fc.array(fc.tuple(element, filler), { maxLength: 6 }), filler)
  .map(([before, rows, after]) => `<?xml version="1.0"?>${before}<posts>${rows.flat().join("")}</posts>${after}`);
const encodings = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text}`),
  (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
];

async function scanned(bytes, chunkSize, order = names) {
  const rows = [];
  const chunks = async function* () {
    for (let at = 0; at < bytes.length; at += chunkSize) yield bytes.subarray(at, at + chunkSize);
  };
  await scanRows(chunks(), "Posts.xml", (row) =>
    rows.push(Object.fromEntries(order.map((name) => [name, row.text(name)]))),
  );
  return rows;
}

it("reads what a library parser reads, in any encoding and however the bytes are cut", async () => {
  const order = fc.shuffledSubarray(names, { minLength: names.length });
  await fc.assert(
    fc.asyncProperty(
      documents,
      fc.constantFrom(...encodings),
      fc.integer({ min: 1, max: 200 }),
      order,
      async (xml, encode, chunkSize, asked) => {
        const expected = [];
        new Parser(
          { onopentag: (name, attributes) => name === "row" && expected.push({ ...attributes }) },
          { xmlMode: true },
        ).end(xml);
        expect(await scanned(encode(xml), chunkSize, asked)).toEqual(expected);
      },
    ),
    seeded,
  );
});

it("notices a file that is cut anywhere", async () => {
  await fc.assert(
    fc.asyncProperty(documents, fc.nat(), async (xml, position) => {
      const cut = xml.slice(0, position % (xml.indexOf("</posts>") + "</posts>".length));
      await expect(scanned(Buffer.from(cut), 64)).rejects.toThrow(/cut short|empty/);
    }),
    seeded,
  );
});

it("notices a row that breaks off in the middle of a file", async () => {
  await expect(scanned(Buffer.from('<posts><row Id="1"/><row Id="2" Te\n<row Id="3"/></posts>'), 64)).rejects.toThrow(
    "breaks off after row 1",
  );
});

it("groups rows by id through the disk, in the order they came", () => {
  const rows = fc.array(
    fc.tuple(fc.constantFrom(1, 2, 32_767, 32_768, 70_000, 1_000_000_010), fc.constantFrom(0, 900, 20_000, 40_000)),
    { maxLength: 40 },
  );
  const folder = dirname(file("sorter/any"));
  fc.assert(
    fc.property(rows, (added) => {
      const sorter = new RowSorter(folder);
      const sources = added.map(([id, size], index) => [id, index, `${index} \xff${"x".repeat(size)}`]);
      for (const [id, kind, source] of sources) sorter.add(id, kind, source);
      expect([2, 3].map((id) => sorter.has(id))).toEqual([added.some(([id]) => id === 2), false]);
      const found = [...sorter.ranges()]
        .flat()
        .flatMap(([id, stored]) => stored.map(({ kind, read }) => [id, kind, read().source]));
      expect(found).toEqual(sources.toSorted((a, b) => a[0] - b[0]));
      expect(readdirSync(folder)).toEqual([]);
    }),
    { ...seeded, numRuns: 100 },
  );
});
