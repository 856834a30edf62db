import {
  type Rating,
  type RatingsFile,
  type Scale,
  type Survey,
  scaleNames,
  surveyFormatVersion,
} from "../../core/survey.js";

export type Aspect = Scale | "improved";
const aspects: Aspect[] = ["improved", ...scaleNames];

/** A rater's answers so far, kept in the browser's storage. */
export class Progress {
  /** False once the browser has refused to store anything. */
  isStored = true;
  readonly #prefix: string;
  readonly #inMemory = new Map<string, string>();

  constructor(readonly survey: Survey) {
    this.#prefix = `retitle-survey ${surveyFormatVersion} ${survey.id} `;
    this.set("opened", "yes");
  }

  // An entry for each answer, so that two tabs of one survey add to each other's work and never overwrite it.
  get(name: string): string | undefined {
    return this.#inMemory.get(name) ?? this.#tryStorage(() => localStorage.getItem(this.#prefix + name)) ?? undefined;
  }

  set(name: string, value: string): void {
    this.#tryStorage(() => localStorage.setItem(this.#prefix + name, value));
    if (!this.isStored) this.#inMemory.set(name, value);
  }

  clear(): void {
    this.#inMemory.clear();
    this.#tryStorage(() => {
      for (const name of Object.keys(localStorage)) if (name.startsWith(this.#prefix)) localStorage.removeItem(name);
    });
  }

  isDone(question: number): boolean {
    return this.#ratingsOf(question).length === this.survey.questions[question]!.candidates.length;
  }

  /** Only whole questions count, so that every system is rated on the same ones. */
  toFile(): RatingsFile {
    const done = [...this.survey.questions.keys()].filter((question) => this.isDone(question));
    return {
      format: "retitle-ratings",
      formatVersion: surveyFormatVersion,
      survey: this.survey.id,
      rater: this.get("rater")?.trim() ?? "",
      ratings: done.flatMap((question) => this.#ratingsOf(question)),
    };
  }

  #ratingsOf(question: number): Rating[] {
    return this.survey.questions[question]!.candidates.flatMap((_, candidate) => {
      const answers = aspects.map((aspect) => this.get(answerName(question, candidate, aspect)));
      if (answers.includes(undefined)) return [];
      const [improved, similarity = 0, naturalness = 0, informativeness = 0] = answers.map(Number);
      return { question, candidate, improved: improved === 1, similarity, naturalness, informativeness };
    });
  }

  #tryStorage<Result>(use: () => Result): Result | undefined {
    try {
      return use();
    } catch {
      this.isStored = false;
      return undefined;
    }
  }
}

export function answerName(question: number, candidate: number, aspect: Aspect): string {
  return `${question}-${candidate}-${aspect}`;
}
