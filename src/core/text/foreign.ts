import { isFunctionWord, wordSet } from "./words.js";

// Common words of Spanish, Portuguese, French, German, Italian, Dutch, Polish, Turkish and Indonesian that English
// titles hardly use.
const foreignWords = wordSet(
  `cómo como qué que una un uma um el los las del en con por para sin não na da dos em de la le les une des du est pas
  avec dans pour sur comment pourquoi wie ich eine einen ein einer der die das und nicht mit von zu kann ist für warum
  aus nach il di della non che per hoe een het van niet jak się nie czy w z bir nasıl için ve ile cara bagaimana yang
  dengan untuk tidak al se y o e es ao erro ou au`,
);

/** Whether a title is in another language. English with foreign names or data in it is not. */
export function isForeign(title: string): boolean {
  const words = title
    .toLowerCase()
    .split(/\s+/)
    .map((word) => word.replace(/^[¿¡]|[?!.,:]+$/g, ""));
  const english = words.filter(
    (word) => isFunctionWord(word) && !/^(?:a|do|as|in|me|i|so|was|an|on)$/.test(word),
  ).length;
  const otherScript = title.match(/(?![\p{Script=Latin}])\p{L}/gu)?.length ?? 0;
  const latinWords = words.filter((word) => /^[a-z']+$/.test(word)).length;
  if (otherScript > 0 && english === 0 && otherScript >= 2 * latinWords) return true;
  const foreign = words.filter((word) => foreignWords.has(word));
  const accented = words.filter((word) => /[à-öø-žș-ț\u1ea0-\u1ef9]/.test(word)).length;
  const evidence =
    new Set(foreign.filter((word) => word.length > 1)).size + Math.min(1, foreign.length) * Math.min(1, accented);
  return (
    (evidence >= 2 && foreign.length > english) || (english === 0 && accented >= 3 && accented >= words.length / 2)
  );
}
