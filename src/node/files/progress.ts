/** Progress with the time left, on standard error: one changing line in a terminal, and a line now and then in a log. */
export class Progress {
  readonly #started = performance.now();
  readonly #intervalMs = process.stderr.isTTY ? 500 : 15_000;
  #shownAt = this.#started;

  constructor(
    readonly label: string,
    /** Without it, the count so far is shown. */
    readonly total?: number,
  ) {}

  update(done: number): void {
    const now = performance.now();
    if (now - this.#shownAt < this.#intervalMs || done <= 0) return;
    this.#shownAt = now;
    const line = `${this.label}: ${this.total === undefined ? `${done} so far` : outlook(done / this.total, now - this.#started)}`;
    process.stderr.write(process.stderr.isTTY ? `\r\x1b[K${line}` : `${line}\n`);
  }

  finish(): void {
    if (process.stderr.isTTY && this.#shownAt > this.#started) process.stderr.write("\r\x1b[K");
  }
}

function outlook(done: number, elapsedMs: number): string {
  const share = Math.min(1, done);
  const seconds = (elapsedMs * (1 - share)) / share / 1000;
  const left = seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
  return `${Math.floor(100 * share)}%, ${left} left`;
}
