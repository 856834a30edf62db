import { checkModelFolder, defaultModelFolder } from "../../node/model-folder.js";
import { createSuggester, type SuggesterOptions } from "../../node/suggester.js";
import type { System } from "./system.js";

/** retitle itself, through the library that users call. */
export async function product(options: SuggesterOptions, keepVariants: boolean): Promise<System> {
  const suggester = await createSuggester(options);
  const manifest = options.rulesOnly ? undefined : await checkModelFolder(options.model ?? defaultModelFolder);
  const weights = manifest ? `model ${manifest.files["decoder.onnx"]!.sha256.slice(0, 12)}` : "rules only";
  return {
    settings: `${weights}, variants ${keepVariants ? "kept" : "merged"}`,
    async *predict(pairs) {
      const finals = suggester.judgeAll(pairs.map((pair) => ({ ...pair, title: pair.edited })));
      for await (const { suggestions, editProbability } of suggester.suggestAll(pairs, { count: 10, keepVariants })) {
        const finalEditProbability = (await finals.next()).value?.editProbability;
        yield { titles: suggestions.map(({ title }) => title), editProbability, finalEditProbability };
      }
    },
    close: suggester.close,
  };
}
