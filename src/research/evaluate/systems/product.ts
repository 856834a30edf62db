import { basename } from "node:path";
import { openSuggester, type SuggesterOptions } from "../../../node/suggester.js";
import type { System } from "./system.js";

/** retitle itself, through the library that users call. */
export async function product(options: SuggesterOptions, keepVariants: boolean): Promise<System> {
  const suggester = await openSuggester(options);
  const { model, settings } = suggester.signature;
  const settingsFile =
    settings && suggester.settingsFile ? `${basename(suggester.settingsFile)},${settings}` : undefined;
  const parts = [model ? `model ${model}` : "rules only", ...(settings ? [`settings ${settings}`] : [])];
  return {
    settingsFile,
    settings: [...parts, `variants ${keepVariants ? "kept" : "merged"}`].join(", "),
    async *predict(pairs) {
      // A blanked title gets no verdict worth comparing.
      const isJudged = pairs.some(({ title }) => title !== "");
      const finals = suggester.judgeAll(pairs.map((pair) => ({ ...pair, title: pair.edited })));
      for await (const { suggestions, editProbability } of suggester.suggestAll(pairs, { count: 10, keepVariants })) {
        const finalEditProbability = isJudged ? (await finals.next()).value?.editProbability : undefined;
        yield { titles: suggestions.map(({ title }) => title), editProbability, finalEditProbability };
      }
    },
    close: suggester.close,
  };
}
