import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Random } from "../src/core/random.js";
import { BlockWriter } from "../src/node/files/block-writer.js";

/**
 * A dump in Stack Overflow's proportions: three answers to two questions, rows of about a kilobyte, a tenth of the
 * titles edited, and edits that come long after their post. Gives the number of pairs in it.
 */
export function generateDump(folder: string, bytes: number, words: readonly string[]): number {
  const random = new Random(1);
  const phrase = (length: number): string =>
    Array.from({ length }, () => words[Math.floor(words.length ** random.next()) - 1]).join(" ");
  // Drawing every word would take longer than mining. The pool is larger than a fast archiver's window.
  const paragraphs = Array.from(
    { length: 20_000 },
    () => `${phrase(20 + random.below(40))} &lt;code&gt;${phrase(3)}&lt;/code&gt;&#xA;&#xA;`,
  );
  const body = (): string => random.pick(paragraphs)! + random.pick(paragraphs)! + random.pick(paragraphs)!;

  mkdirSync(folder, { recursive: true });
  const [posts, history] = ["Posts", "PostHistory"].map((name) => new BlockWriter(join(folder, `${name}.xml`))) as [
    BlockWriter,
    BlockWriter,
  ];
  let [written, historyId, pairs] = [0, 0, 0];
  const write = (table: BlockWriter, attributes: string): void => {
    table.write(`  <row ${attributes} ContentLicense="CC BY-SA 4.0" />\r\n`);
    written += attributes.length + 43;
  };
  const record = (type: number, id: number, year: number, text: string): void =>
    write(
      history,
      `Id="${++historyId}" PostHistoryTypeId="${type}" PostId="${id}" RevisionGUID="6f1c2a9e-0b7d-4c55-${year}-${id}" CreationDate="${year}-05-17T10:00:00.000" UserId="${random.below(1e6)}" Text="${text}"`,
    );

  posts.write('\ufeff<?xml version="1.0" encoding="utf-8"?>\r\n<posts>\r\n');
  history.write('\ufeff<?xml version="1.0" encoding="utf-8"?>\r\n<posthistory>\r\n');
  for (let id = 1; written < bytes; id++) {
    const shared = `CreationDate="2015-05-17T10:00:00.000" Score="${Math.floor(40 ** (random.next() ** 3)) - 1}" Body="${body()}" OwnerUserId="${random.below(1e6)}"`;
    record(2, id, 2015, body());
    if (random.chance(0.7)) record(5, 1 + random.below(id), 2016, body());
    if (id % 5 > 1) {
      write(posts, `Id="${id}" PostTypeId="2" ParentId="${id - 2}" ${shared} CommentCount="1"`);
      continue;
    }
    const title = phrase(9);
    const isEdited = random.chance(0.1);
    const accepted = random.chance(0.5) ? ` AcceptedAnswerId="${id + 2}"` : "";
    write(
      posts,
      `Id="${id}" PostTypeId="1"${accepted} ${shared} Title="${title}" Tags="|${phrase(1)}|${phrase(1)}|" AnswerCount="2"`,
    );
    record(1, id, 2015, isEdited ? `${title} help` : title);
    record(3, id, 2015, `|${phrase(1)}|`);
    if (isEdited) record(4, id, 2017, title);
    pairs += Number(isEdited);
  }
  posts.write("</posts>");
  history.write("</posthistory>");
  posts.close();
  history.close();
  return pairs;
}
