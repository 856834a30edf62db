import type { Answer } from "../../core/answer.js";
import { messageOf, RetitleError } from "../../core/errors.js";
import { houseStyle } from "../../core/house-style.js";
import type { Model } from "../../core/model.js";
import { parseQuestion } from "../../core/question.js";
import { suggest } from "../../core/suggest.js";
import { openWebModel } from "../web-model.js";
import type { Reply, SuggestRequest, ToBackground, ToContent } from "./messages.js";
import { readPreferences } from "./preferences.js";

// The browser stops this script when it is idle, and these start afresh with the next message.
let opening: Promise<Model> | undefined;
let lastRun: Promise<unknown> = Promise.resolve();

function model(): Promise<Model> {
  opening ??= openWebModel(chrome.runtime.getURL("model/model.json"), chrome.runtime.getURL("runtime.wasm")).catch(
    (error) => {
      opening = undefined;
      throw new RetitleError(`the model did not load (${messageOf(error)})`);
    },
  );
  return opening;
}

async function answer({ question, titleLength, withModel, rewrite }: SuggestRequest, site: string): Promise<Answer> {
  const { modelSites, protectedWords } = await readPreferences();
  const style = houseStyle({ titleLength, protectedWords });
  const questions = [parseQuestion(question)];
  if (!withModel) return (await suggest(questions, undefined, style, { rewrite }))[0]!;
  if (!modelSites[site]) throw new RetitleError(`model suggestions are off on ${site}`);
  // The runtime takes one run at a time, and several tabs may ask at once.
  const run = lastRun.then(async () => suggest(questions, await model(), style, { rewrite }));
  lastRun = run.catch(() => {});
  return (await run)[0]!;
}

chrome.runtime.onMessage.addListener((message: ToBackground, sender, reply: (reply?: Reply) => void) => {
  if (message.kind === "open-options") chrome.runtime.openOptionsPage().finally(reply);
  else {
    answer(message, new URL(sender.url!).hostname).then(
      (found) => reply({ answer: found }),
      (error) => reply({ error: messageOf(error) }),
    );
  }
  return true;
});

chrome.commands.onCommand.addListener((_command, tab) => {
  // On any other site there is no content script to receive it.
  if (tab?.id !== undefined) chrome.tabs.sendMessage<ToContent>(tab.id, { kind: "shortcut" }).catch(() => {});
});
