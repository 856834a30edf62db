import { type Rating, type RatingsFile, type Scale, scaleNames, topScore } from "../../core/survey.js";
import { fisherExact } from "../evaluate/statistics/fisher.js";
import { fleissKappa } from "../evaluate/statistics/fleiss.js";
import { deviation, mean } from "../evaluate/statistics/summary.js";
import type { SurveyKey } from "./files.js";

export interface SystemRatings extends Record<Scale, { mean: number | null; deviation: number | null }> {
  name: string;
  /** How many of its titles were rated. */
  titles: number;
  /** The percent of its titles' ratings that say "improved". */
  improved: number | null;
  /** Titles that most of their raters call improved. */
  improvedTitles: number;
}

export interface SurveyScores {
  /** Those who rated anything. */
  raters: number;
  /** How many questions the survey has. */
  questions: number;
  /** For each file, in order, how many of them it rates. */
  coverage: { rater: string; questions: number }[];
  systems: SystemRatings[];
  comparisons: { system: string; against: string; fisherP: number }[];
  kappa: Record<Scale | "improved", number | null>;
}

/** A title's raters are averaged first, as in the paper. Two opinions of one title are not two samples. */
export function scoreSurvey(key: SurveyKey, files: readonly RatingsFile[]): SurveyScores {
  const slots = key.questions.map((candidates) =>
    candidates.map(({ systems }) => ({ systems, ratings: [] as Rating[] })),
  );
  for (const rating of files.flatMap(({ ratings }) => ratings))
    slots[rating.question]![rating.candidate]!.ratings.push(rating);
  const rated = slots.flat().filter(({ ratings }) => ratings.length > 0);

  const systems = key.systems.map(({ name }): SystemRatings => {
    const means = (aspect: Scale | "improved"): number[] =>
      rated
        .filter((title) => title.systems.includes(name))
        .map(({ ratings }) => mean(ratings.map((rating) => Number(rating[aspect]))));
    const improved = means("improved");
    const summary = (scale: Scale): SystemRatings[Scale] => ({
      mean: improved.length > 0 ? mean(means(scale)) : null,
      deviation: deviation(means(scale)),
    });
    return {
      name,
      titles: improved.length,
      improved: improved.length > 0 ? 100 * mean(improved) : null,
      improvedTitles: improved.filter((share) => share > 0.5).length,
      similarity: summary("similarity"),
      naturalness: summary("naturalness"),
      informativeness: summary("informativeness"),
    };
  });

  const agreement = (aspect: Scale | "improved"): number | null =>
    fleissKappa(
      rated.map(({ ratings }) =>
        Array.from(
          { length: topScore + 1 },
          (_, value) => ratings.filter((rating) => Number(rating[aspect]) === value).length,
        ),
      ),
    );
  const coverage = files.map(({ rater, ratings }) => ({
    rater,
    questions: new Set(ratings.map(({ question }) => question)).size,
  }));
  return {
    raters: coverage.filter(({ questions }) => questions > 0).length,
    questions: key.questions.length,
    coverage,
    systems,
    comparisons: systems.flatMap((a, index) =>
      systems.slice(index + 1).map((b) => ({
        system: a.name,
        against: b.name,
        fisherP: fisherExact(
          a.improvedTitles,
          a.titles - a.improvedTitles,
          b.improvedTitles,
          b.titles - b.improvedTitles,
        ),
      })),
    ),
    kappa: Object.fromEntries(
      ["improved" as const, ...scaleNames].map((aspect) => [aspect, agreement(aspect)]),
    ) as SurveyScores["kappa"],
  };
}
