import type { Answer, Suggestion } from "../../core/answer.js";
import { messageOf } from "../../core/errors.js";
import { stackOverflowPolicy } from "../../core/policy.js";
import { splitTags } from "../../core/question.js";
import { element } from "../element.js";
import { policyNote } from "../policy-note.js";
import { SuggestionList, verdictText } from "../suggestion-list.js";
import { examples } from "./examples.js";

const byId = (id: string): HTMLElement => document.getElementById(id)!;
const field = (id: string): HTMLInputElement => byId(id) as HTMLInputElement;

const list = new SuggestionList("Copy", copy);
const note = Object.assign(policyNote(stackOverflowPolicy), { hidden: true });
let asking = new AbortController();

function copy({ title }: Suggestion, label: HTMLElement): void {
  // The clipboard's newer interface is missing on a page served over plain HTTP from another machine.
  const write = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", title);
    event.preventDefault();
  };
  document.addEventListener("copy", write);
  label.textContent = document.execCommand("copy") ? "Copied" : "Not copied";
  document.removeEventListener("copy", write);
  setTimeout(() => label.replaceChildren("Copy"), 2000);
}

async function post(request: object, signal: AbortSignal): Promise<Answer> {
  const token = field("token").value.trim();
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch("v1/suggest", { method: "POST", headers, body: JSON.stringify(request), signal }).catch(
    () => {
      throw new Error("the server does not answer");
    },
  );
  if (response.status === 401) {
    byId("token-field").hidden = false;
    field("token").focus();
    throw new Error(token ? "the token is wrong" : "this server needs its token");
  }
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

function show(status: string, answer?: Answer): void {
  byId("status").textContent = status;
  list.show(answer);
  note.hidden = !answer?.suggestions.some(({ source }) => source === "model");
}

async function ask(rewrite = false): Promise<void> {
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  const question = {
    title: field("title").value,
    body: field("body").value,
    tags: splitTags(field("tags").value),
    rewrite,
  };
  byId("error").textContent = "";
  show("Looking for fixes…");
  try {
    let answer = await post({ ...question, rulesOnly: true }, signal);
    if (!field("rules-only").checked) {
      show("Asking the model…", answer);
      answer = await post(question, signal);
    }
    show(verdictText(answer), answer);
  } catch (error) {
    if (signal.aborted) return;
    byId("status").textContent = "";
    byId("error").textContent = `Cannot suggest titles: ${messageOf(error)}.`;
  }
}

byId("suggestions").append(list.element, note);
byId("question").addEventListener("submit", (event) => {
  event.preventDefault();
  ask(event.submitter?.id === "rewrite");
});
for (const { name, ...fields } of examples) {
  const onclick = (): void => {
    for (const [id, value] of Object.entries(fields)) field(id).value = value;
    ask();
  };
  byId("examples").append(element("button", { type: "button", onclick }, name));
}
