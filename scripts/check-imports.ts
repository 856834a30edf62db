// Fails when a folder of src/ imports one that it may not. The type check keeps Node and the DOM out of core.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";

const mayImport: Record<string, string[]> = {
  core: [],
  node: ["core"],
  web: ["core"],
  research: ["core", "node"],
  cli: ["core", "node", "research"],
};

const sources = readdirSync("src", { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".ts"));
for (const path of sources) {
  const own = path.split(sep)[0]!;
  for (const [, specifier] of readFileSync(join("src", path), "utf8").matchAll(/(?:from |import[ (])"(\.[^"]+)"/g)) {
    const other = join(dirname(path), specifier!).split(sep)[0]!;
    if ([own, "..", ...(mayImport[own] ?? [])].includes(other)) continue;
    console.error(`src/${path} imports ${specifier}, and ${own} may not import ${other}`);
    process.exitCode = 1;
  }
}
