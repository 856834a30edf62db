import { messageOf } from "../../core/errors.js";
import { manifestFile } from "../../core/manifest.js";
import { openWebModel } from "../web-model.js";
import { type Answerer, answererOf } from "./answerer.js";
import type { Call, Reply } from "./messages.js";

const beside = (file: string): string => new URL(file, location.href).href;
let answerer: Answerer;

async function resultOf(call: Call): Promise<unknown> {
  if (call.kind === "suggest") return answerer.suggest(call.question, call.options);
  if (call.kind === "judge") return answerer.judge(call.question);
  const model = await openWebModel(beside(manifestFile), beside("runtime.wasm"), { threads: call.threads ?? "auto" });
  answerer = answererOf(call.settings, model);
  return undefined;
}

const reply = (message: Reply): void => postMessage(message);

addEventListener("message", ({ data }: MessageEvent<Call>) =>
  resultOf(data).then(
    (result) => reply({ result }),
    (error) => reply({ error: messageOf(error) }),
  ),
);
