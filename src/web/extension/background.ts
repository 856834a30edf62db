import type { Answer } from "../../core/answer.js";
import { messageOf, RetitleError } from "../../core/errors.js";
import { houseStyle } from "../../core/house-style.js";
import type { Model } from "../../core/model.js";
import { parseQuestion } from "../../core/question.js";
import { parseSettings } from "../../core/settings.js";
import { suggest } from "../../core/suggest.js";
import { openWebModel } from "../web-model.js";
import { followAddedSites } from "./added-sites.js";
import type { Reply, SuggestRequest, ToBackground, ToContent } from "./messages.js";
import { isModelOn, readPreferences } from "./preferences.js";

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

async function answer({ question, titleLength, withModel, rewrite }: SuggestRequest, link: string): Promise<Answer> {
  const preferences = await readPreferences();
  const settings = parseSettings(preferences.settings);
  const style = houseStyle({ ...settings, titleLength: { ...titleLength, ...settings.titleLength } });
  const questions = [parseQuestion(question)];
  if (!withModel) return (await suggest(questions, undefined, style, { rewrite }))[0]!;
  if (!isModelOn(preferences, question, link)) throw new RetitleError("model suggestions are off on this site");
  // The runtime takes one run at a time, and several tabs may ask at once.
  const run = lastRun.then(async () => suggest(questions, await model(), style, { rewrite }));
  lastRun = run.catch(() => {});
  return (await run)[0]!;
}

chrome.runtime.onMessage.addListener((message: ToBackground, sender, reply: (reply?: Reply) => void) => {
  if (message.kind === "open-options") chrome.runtime.openOptionsPage().finally(reply);
  else {
    answer(message, sender.url!).then(
      (found) => reply({ answer: found }),
      (error) => reply({ error: messageOf(error) }),
    );
  }
  return true;
});

chrome.action.onClicked.addListener(() => chrome.runtime.openOptionsPage());
followAddedSites();

chrome.commands.onCommand.addListener((_command, tab) => {
  // On any other site there is no content script to receive it.
  if (tab?.id !== undefined) chrome.tabs.sendMessage<ToContent>(tab.id, { kind: "shortcut" }).catch(() => {});
});
