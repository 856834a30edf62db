import { Random } from "../../core/random.js";
import type { Pair } from "../../node/posts/questions.js";

/** The authors' files have no ids, but all pairs of a question end in the same title. */
export function questionKeys(pair: Pick<Pair, "edited" | "id" | "site">): string[] {
  const byTitle = `title ${pair.edited.trim().toLowerCase()}`;
  return pair.id === undefined ? [byTitle] : [byTitle, `id ${pair.site ?? "stackoverflow.com"} ${pair.id}`];
}

/** The indices of the pairs, a group for each question. */
export function groupByQuestion(pairs: readonly Pair[]): number[][] {
  const groups: number[][] = [];
  const groupByKey = new Map<string, number[]>();
  for (const [index, pair] of pairs.entries()) {
    const keys = questionKeys(pair);
    const group = keys.map((key) => groupByKey.get(key)).find(Boolean) ?? [];
    if (group.length === 0) groups.push(group);
    group.push(index);
    for (const key of keys) groupByKey.set(key, group);
  }
  return groups;
}

export function withoutQuestionsOf(pairs: readonly Pair[], heldOut: readonly Pair[]): Pair[] {
  const keys = new Set(heldOut.flatMap(questionKeys));
  return pairs.filter((pair) => !questionKeys(pair).some((key) => keys.has(key)));
}

/** Each question's pairs, with the questions in a seeded order. */
export function shuffledQuestions(pairs: readonly Pair[], seed: number): Pair[][] {
  return new Random(seed).shuffled(groupByQuestion(pairs)).map((group) => group.map((index) => pairs[index]!));
}

/** The pairs of a tenth of the questions, and of 2,000 questions at most. */
export function holdOutQuestions(pairs: readonly Pair[], seed: number): Pair[] {
  const questions = shuffledQuestions(pairs, seed);
  return questions.slice(0, Math.min(2000, Math.ceil(questions.length / 10))).flat();
}
