import { execFileSync, spawnSync } from "node:child_process";
import { dirname } from "node:path";

const escapeXml = (value) => String(value).replace(/[&<>"\n\r\t]/g, (character) => `&#${character.charCodeAt(0)};`);

export const row = (attributes) =>
  `  <row ${Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}="${escapeXml(value)}"`)
    .join(" ")} />\r\n`;

export const table = (root, rows) =>
  `<?xml version="1.0" encoding="utf-8"?>\r\n<${root}>\r\n${rows.join("")}</${root}>`;

export const day = (number) => `2020-01-${String(number).padStart(2, "0")}T10:00:00.000`;

export const post = (Id, Title, more = {}) =>
  row({
    Id,
    PostTypeId: 1,
    AcceptedAnswerId: 9,
    CreationDate: day(1),
    Score: 5,
    Body: "<p>Latest body</p>",
    OwnerUserId: 7,
    Title,
    Tags: "<java>",
    ...more,
  });

let historyId = 0;
export const change = (PostId, PostHistoryTypeId, onDay, Text, more = {}) =>
  row({
    Id: ++historyId,
    PostHistoryTypeId,
    PostId,
    RevisionGUID: `${PostId}-${onDay}`,
    CreationDate: day(onDay),
    UserId: 7,
    Text,
    ...more,
  });

/** Writes the two tables with a test file's `scratch`, and gives their folder. */
export function writeDump(file, name, posts, history, encode = (text) => text) {
  file(`${name}/Posts.xml`, encode(table("posts", posts)));
  return dirname(file(`${name}/PostHistory.xml`, encode(table("posthistory", history))));
}

/** Questions with two earlier titles each. */
export function manyQuestions(count) {
  const ids = Array.from({ length: count }, (_, index) => 1 + index * 997);
  const asked = (index) => new Date(Date.UTC(2015, 0, count - index)).toISOString().slice(0, -1);
  return [
    ids.map((id, index) => post(id, `How to fix thing ${id}?`, { CreationDate: asked(index) })),
    ids.flatMap((id) => [
      change(id, 1, 1, `thing ${id} broken`),
      change(id, 2, 1, `Body ${id} ${"text ".repeat(200)}`),
      change(id, 4, 2, `fix thing ${id}`),
      change(id, 4, 3, `How to fix thing ${id}?`),
    ]),
  ];
}

export function pack(archive, folder, names, method = "LZMA2") {
  const program = ["7zz", "7z", "7za"].find((name) => !spawnSync(name, ["i"]).error);
  execFileSync(program, ["a", `-m0=${method}`, archive, ...names], { cwd: folder });
  return archive;
}
