import { surveyFormatVersion } from "../../core/survey.js";

/** One survey's entries in the browser's storage, or in memory where the browser refuses them. */
export class Store {
  /** False once the browser has refused to store anything. */
  isLasting = true;
  readonly #prefix: string;
  readonly #inMemory = new Map<string, string>();

  constructor(surveyId: string) {
    this.#prefix = `retitle-survey ${surveyFormatVersion} ${surveyId} `;
    this.set("opened", "yes");
  }

  get(name: string): string | undefined {
    return this.#inMemory.get(name) ?? this.#tryStorage(() => localStorage.getItem(this.#prefix + name)) ?? undefined;
  }

  set(name: string, value: string): void {
    this.#tryStorage(() => localStorage.setItem(this.#prefix + name, value));
    if (!this.isLasting) this.#inMemory.set(name, value);
  }

  remove(name: string): void {
    this.#inMemory.delete(name);
    this.#tryStorage(() => localStorage.removeItem(this.#prefix + name));
  }

  #tryStorage<Result>(use: () => Result): Result | undefined {
    try {
      return use();
    } catch {
      this.isLasting = false;
      return undefined;
    }
  }
}
