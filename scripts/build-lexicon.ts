// Usage: npx tsx scripts/build-lexicon.ts TITLES.tsv[.gz]...
// Counts words in files of `id<TAB>title`, and writes the word lists that the rules and guards use.
import { writeJson } from "../src/node/files/atomic.js";
import { readLines } from "../src/node/files/text.js";

const uses = new Map<string, number>();
const mixedCaseUses = new Map<string, number>();
const openings = new Map<string, { capital: number; all: number }>();

for (const path of process.argv.slice(2)) {
  for await (const line of readLines(path)) {
    const title = line?.split("\t")[1] ?? "";
    for (const [form] of title.matchAll(/(?<![^ ])[a-z]{2,}(?![^ ,?:])/gi)) {
      const word = form.toLowerCase();
      uses.set(word, (uses.get(word) ?? 0) + 1);
      if (/[A-Z]/.test(form.slice(1)) && (form.length < 6 || /[a-z]/.test(form)))
        mixedCaseUses.set(word, (mixedCaseUses.get(word) ?? 0) + 1);
    }
    const first = /^[A-Za-z][a-z]+(?![^ ,:])/.exec(title)?.[0];
    if (!first) continue;
    const counts = openings.get(first.toLowerCase()) ?? { capital: 0, all: 0 };
    openings.set(first.toLowerCase(), { capital: counts.capital + Number(first < "a"), all: counts.all + 1 });
  }
}
if (uses.size === 0) throw new Error("no titles were read; name one or more files of id<TAB>title");

// Most people capitalise a word that opens a title. Most do not when it is code, such as printf or grep.
// A word that often has an inner capital, such as onClick or NSTask, is code as well.
const isCode = (word: string): boolean => {
  if (/^[a-z]{3,9}(?:ized|ated|ected|ined|ving|ring|ally)$/.test(word) && !word.endsWith("string")) return false;
  const { capital = 0, all = 0 } = openings.get(word) ?? {};
  return (all >= 4 && capital / all < 0.55) || (mixedCaseUses.get(word) ?? 0) > 0.25 * (uses.get(word) ?? 0);
};
const opensOften = (word: string): boolean => (openings.get(word)?.capital ?? 0) >= 6;
const known = [...uses].filter(
  ([word, count]) => count >= 30 || (opensOften(word) && count >= 10) || (isCode(word) && count >= 15),
);
const words = known.map(([word]) => word).sort();

await writeJson("src/core/lexicon/title-words.json", {
  credit: "Counted in titles written by Stack Overflow's users, CC BY-SA 4.0. Made by scripts/build-lexicon.ts.",
  prose: words.filter((word) => !isCode(word)).join(" "),
  code: words.filter(isCode).join(" "),
});
