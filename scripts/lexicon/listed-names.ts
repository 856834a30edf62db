import { readFile } from "node:fs/promises";
import * as linguist from "linguist-languages";

/** The names of brands and programming languages, as their makers spell them. */
export async function listedNames(): Promise<string[]> {
  const brands: { title: string }[] = JSON.parse(
    await readFile("node_modules/simple-icons/data/simple-icons.json", "utf8"),
  );
  const languages = Object.values(linguist as Record<string, { name: string; type: string }>);
  const names = [
    ...languages.filter(({ type }) => type === "programming").map(({ name }) => name),
    ...brands.map(({ title }) => title),
  ];
  // Short names collide with abbreviations.
  return [...new Set(names)]
    .filter((name) => /^[A-Za-z][A-Za-z\d]{3,}(?:\.js)?(?: [A-Z]\w+){0,2}$/.test(name) && /[A-Z]/.test(name))
    .sort();
}
