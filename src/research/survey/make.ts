import { randomInt, randomUUID } from "node:crypto";
import { Random } from "../../core/random.js";
import { type Survey, surveyFormatVersion } from "../../core/survey.js";
import { bodyBlocks } from "../../core/text/body-blocks.js";
import { selfContainedPage } from "../../node/files/html.js";
import { readAsset } from "../../node/package-root.js";
import type { Pair } from "../../node/posts/questions.js";
import { groupByQuestion } from "../dataset/by-question.js";
import type { PairFile } from "../evaluate/pair-sets.js";
import { type SystemOutput, titlesOf } from "../evaluate/systems/system.js";
import type { SurveyKey } from "./files.js";

/** Indices of pairs, one for a question at most, taken from the files in turn as the paper takes its languages. */
export function samplePairs(files: readonly PairFile[], size: number, seed: number): number[] {
  const random = new Random(seed);
  const pairs = files.flatMap((file) => file.pairs);
  const fileOf = files.flatMap((file, index) => file.pairs.map(() => index));
  const drawn = files.map(() => 0);
  const inTurns = random
    .shuffled(groupByQuestion(pairs))
    .flatMap((members) => random.pick(members.filter((index) => pairs[index]!.title !== pairs[index]!.edited)) ?? [])
    .map((index) => ({ index, turn: drawn[fileOf[index]!]!++ }))
    .sort((a, b) => a.turn - b.turn);
  return random.shuffled(inTurns.slice(0, size).map(({ index }) => index));
}

export async function makeSurvey(
  pairs: readonly Pair[],
  outputs: readonly SystemOutput[],
): Promise<{ page: string; key: SurveyKey }> {
  const id = randomUUID();
  const items = pairs.map((pair, index) => {
    const firsts = outputs.map(({ predictions }) => titlesOf(pair, predictions[index]!)[0]!);
    // A title that several systems wrote is shown once, and its rating counts for each.
    const candidates = secretlyShuffled([...new Set(firsts)]);
    const systems = candidates.map((title) =>
      outputs.filter((_, system) => firsts[system] === title).map(({ name }) => name),
    );
    return { pair, candidates, systems };
  });
  const survey: Survey = {
    id,
    questions: items.map(({ pair, candidates }) => ({
      title: pair.title,
      reference: pair.edited,
      body: bodyBlocks(pair),
      tags: pair.tags ?? [],
      candidates,
    })),
  };
  return {
    page: selfContainedPage({
      title: "Rate question titles",
      style: await readAsset("survey.css"),
      script: await readAsset("survey.js"),
      data: survey,
    }),
    key: {
      format: "retitle-survey-key",
      formatVersion: surveyFormatVersion,
      survey: id,
      systems: outputs.map(({ name, settings }) => ({ name, settings })),
      questions: items.map(({ candidates, systems }) =>
        candidates.map((title, index) => ({ title, systems: systems[index]! })),
      ),
    },
  };
}

/** Not from the seed: whoever knew the command could otherwise work the order out. */
function secretlyShuffled(titles: string[]): string[] {
  return titles
    .map((title) => ({ title, key: randomInt(2 ** 47) }))
    .sort((a, b) => a.key - b.key)
    .map(({ title }) => title);
}
