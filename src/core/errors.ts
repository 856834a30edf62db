/** A fault that the user can mend. Front ends show its message without a stack trace. */
export class RetitleError extends Error {
  override name = "RetitleError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Input that is refused for its size alone. */
export class LimitError extends RetitleError {}
