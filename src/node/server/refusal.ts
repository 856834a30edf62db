import type { ContentfulStatusCode } from "hono/utils/http-status";

/** A request that is answered with an error, and with headers that say what to do about it. */
export class Refusal extends Error {
  constructor(
    readonly status: ContentfulStatusCode,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}
