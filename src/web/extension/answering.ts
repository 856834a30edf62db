import type { Answer } from "../../core/answer.js";
import { messageOf, RetitleError } from "../../core/errors.js";
import { houseStyle } from "../../core/house-style.js";
import type { Model } from "../../core/model.js";
import { suggest } from "../../core/suggest.js";
import { openWebModel } from "../web-model.js";
import type { Job } from "./messages.js";

let opening: Promise<Model> | undefined;

function model(): Promise<Model> {
  const { getURL } = chrome.runtime;
  opening ??= openWebModel(getURL("model/model.json"), getURL("runtime.wasm"), { threads: "auto" }).catch((error) => {
    opening = undefined;
    throw new RetitleError(`the model did not load (${messageOf(error)})`);
  });
  return opening;
}

export async function answerByRules(job: Job): Promise<Answer> {
  return answerWith(undefined, job);
}

/** The runtime takes one run at a time, and several tabs may ask at once. */
export async function answerByModel(job: Job): Promise<Answer> {
  return navigator.locks.request("model", async () => answerWith(await model(), job));
}

async function answerWith(model: Model | undefined, { question, settings, rewrite }: Job): Promise<Answer> {
  return (await suggest([question], model, houseStyle(settings), { rewrite }))[0]!;
}
