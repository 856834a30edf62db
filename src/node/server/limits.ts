export const serverLimits = {
  requestBytes: 4_000_000,
  batchQuestions: 32,
  /** Requests being read or answered. With `requestBytes`, this bounds the memory. */
  openRequests: 32,
  /** Questions that wait for the model, which bounds the time until an answer. */
  waitingQuestions: 64,
  /** For a client to send its whole request. */
  uploadSeconds: 15,
};
