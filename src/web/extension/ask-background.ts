import type { Answer } from "../../core/answer.js";
import { RetitleError } from "../../core/errors.js";
import type { Reply, SuggestRequest, ToBackground } from "./messages.js";

export async function askBackground(request: SuggestRequest): Promise<Answer> {
  const send = (): Promise<Reply> => chrome.runtime.sendMessage<ToBackground, Reply>(request);
  // A worker that is stopped in the middle of a request drops it, and the second message starts a new worker.
  const reply = await send().catch(send);
  if ("error" in reply) throw new RetitleError(reply.error);
  return reply.answer;
}

export function openOptions(): Promise<void> {
  return chrome.runtime.sendMessage<ToBackground>({ kind: "open-options" });
}
