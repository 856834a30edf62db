import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { RetitleError } from "../../core/errors.js";
import { isDesktopLitter } from "../files/free-folder.js";
import { causeOf } from "../files/text.js";
import { listArchive, readEntry } from "./seven-zip.js";

export interface Table {
  /** For messages. */
  name: string;
  bytes: number;
  read(): AsyncIterable<Buffer>;
}

export interface Dump {
  site: string;
  posts: Table;
  history: Table;
}

interface Found {
  site: string;
  kind: "posts" | "history";
  table: Table;
}

const tableFile = /(?:^|[\\/])(?:(posts)|posthistory)\.xml$/i;
const archiveOfOneTable = /-(?:badges|comments|posthistory|postlinks|posts|tags|users|votes)\.7z$/i;

export function isDumpFile(path: string): boolean {
  return /\.(?:7z|xml)$/i.test(path);
}

/** The sites in archives, folders and XML files. Archives of one table each are joined by their site's name. */
export async function findDumps(paths: readonly string[]): Promise<Dump[]> {
  const { sites, only } = await findTables(paths);
  return sites.map((site) => ({ site, posts: only(site, "posts"), history: only(site, "history") }));
}

/** The same, for work that needs no history. */
export async function findPosts(paths: readonly string[]): Promise<Omit<Dump, "history">[]> {
  const { sites, only } = await findTables(paths);
  return sites.map((site) => ({ site, posts: only(site, "posts") }));
}

async function findTables(
  paths: readonly string[],
): Promise<{ sites: string[]; only(site: string, kind: Found["kind"]): Table }> {
  const found: Found[] = [];
  const empty: string[] = [];
  for (const path of paths) {
    const tables = await tablesIn(path).catch((error) => {
      throw error instanceof RetitleError ? error : new RetitleError(`cannot read ${path}: ${causeOf(error)}`);
    });
    found.push(...tables);
    // A pattern such as stackoverflow.com-*.7z also names the tables that are not needed.
    if (tables.length === 0 && !archiveOfOneTable.test(path) && !/\.xml$/i.test(path)) empty.push(path);
  }
  if (empty.length > 0 || found.length === 0) {
    throw new RetitleError(
      `${empty[0] ?? paths[0]} is not a data dump: it holds neither Posts.xml nor PostHistory.xml`,
    );
  }
  const only = (site: string, kind: Found["kind"]): Table => {
    const [first, second] = found.filter((entry) => entry.site === site && entry.kind === kind);
    if (first && second)
      throw new RetitleError(
        `${first.table.name} and ${second.table.name} are the same table of ${site}; give only one`,
      );
    if (first) return first.table;
    const missing =
      kind === "posts" ? "Posts.xml, which holds the questions" : "PostHistory.xml, which holds the edits";
    throw new RetitleError(`the dump of ${site} has no ${missing}; if it came as an archive of its own, name that too`);
  };
  return { sites: [...new Set(found.map(({ site }) => site))].sort(), only };
}

async function tablesIn(path: string): Promise<Found[]> {
  const status = await stat(path);
  if (status.isDirectory()) {
    const names = (await readdir(path)).filter((name) => !isDesktopLitter(name)).sort();
    const unpacked = names.filter((name) => tableFile.test(name));
    const files = unpacked.length > 0 ? unpacked : names.filter((name) => /\.7z$/i.test(name));
    return (await Promise.all(files.map((name) => tablesIn(join(path, name))))).flat();
  }
  if (/\.7z$/i.test(path)) {
    const site = basename(path).replace(archiveOfOneTable, "").replace(/\.7z$/i, "");
    return (await listArchive(path)).flatMap((entry) =>
      ifTable(site, entry.path, {
        name: `${entry.path} in ${path}`,
        bytes: entry.bytes,
        read: () => readEntry(path, entry.path),
      }),
    );
  }
  return ifTable(basename(dirname(resolve(path))), path, {
    name: path,
    bytes: status.size,
    read: () => readFile(path),
  });
}

function ifTable(site: string, file: string, table: Table): Found[] {
  const match = tableFile.exec(file);
  return match ? [{ site, kind: match[1] ? "posts" : "history", table }] : [];
}

async function* readFile(path: string): AsyncGenerator<Buffer> {
  try {
    // Larger pieces would be strings too large for V8's young generation, which makes them slow to free.
    yield* createReadStream(path, { highWaterMark: 120 * 1024 });
  } catch (error) {
    throw new RetitleError(`cannot read ${path}: ${causeOf(error)}`);
  }
}
