import { isFunctionWord, plainWords } from "../../core/text/words.js";

export interface Phrase {
  text: string;
  count: number;
}

/** The ten commonest 1- to 4-grams. As in the paper's Table III, only 1-grams leave out stop words. */
export function topNgrams(titles: readonly string[]): Phrase[][] {
  const wordLists = titles.map((title) => plainWords(title.replace(/['’]/g, "")));
  return [1, 2, 3, 4].map((order) => {
    const counts = new Map<string, number>();
    for (const words of wordLists) {
      for (let start = 0; start + order <= words.length; start++) {
        const text = words.slice(start, start + order).join(" ");
        if (order > 1 || !isFunctionWord(text)) counts.set(text, (counts.get(text) ?? 0) + 1);
      }
    }
    return [...counts]
      .filter(([, count]) => count > 1)
      .sort(([a, countA], [b, countB]) => countB - countA || (a < b ? -1 : 1))
      .slice(0, 10)
      .map(([text, count]) => ({ text, count }));
  });
}
