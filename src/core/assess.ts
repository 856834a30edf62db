import { refusal } from "./guards/check.js";
import { originalOf } from "./guards/guard.js";
import type { HouseStyle } from "./house-style.js";
import { type Model, readDrafts } from "./model.js";
import type { Question } from "./question.js";
import type { Assessment } from "./ranking/assessment.js";
import { Vetting } from "./ranking/candidates.js";
import { readProbe } from "./ranking/probe.js";
import { applyRules } from "./rules/apply-rules.js";
import { siteSpellingsName } from "./rules/site-spellings.js";
import { readBody } from "./text/body.js";
import { isForeign } from "./text/foreign.js";
import { languageOf } from "./text/language.js";
import type { Draft } from "./text/model-input.js";
import { isVague } from "./text/vague.js";

interface Task {
  assessment: Assessment;
  /** Absent when there is nothing for the model to do. */
  draft?: Draft;
}

// Twice the site's limit. No title that the model can write would keep all the code of a longer one.
const longestTitleForModel = 300;
const groupCharacters = 500;
/** Beams for a title written from the body, per suggestion wanted. The rest are variants or fail a guard. */
const beamsPerSuggestion = 1.5;

/**
 * Gathers each question's safe candidates, from the rules and, if there is one, from the model, which looks for
 * `wanted` distinct ones. With none wanted it gathers only what the verdict needs, which is several times faster.
 */
export async function assess(
  questions: readonly Question[],
  model: Model | undefined,
  style: HouseStyle,
  wanted: number,
): Promise<Assessment[]> {
  const tasks = questions.map((question) => assessByRules(question, style));
  const forModel = tasks.filter((task): task is Required<Task> => task.draft !== undefined);
  const titled = forModel.filter(({ draft }) => draft.title !== "");
  const untitled = forModel.filter(({ draft }) => draft.title === "");
  if (model) {
    for (const group of groupsThatFit(titled)) await addEdits(group, model, wanted);
    if (wanted > 0 && untitled.length > 0) await addTitlesFromBody(untitled, model, wanted);
  }
  return tasks.map(({ assessment }) => assessment);
}

/** The titles of a group are padded to its longest, so long ones go in small groups to keep memory bounded. */
function groupsThatFit(tasks: readonly Required<Task>[]): Required<Task>[][] {
  const groups: Required<Task>[][] = [];
  for (const task of tasks.toSorted((a, b) => a.draft.title.length - b.draft.title.length)) {
    const last = groups.at(-1);
    if (last && (last.length + 1) * task.draft.title.length <= groupCharacters) last.push(task);
    else groups.push([task]);
  }
  return groups;
}

function assessByRules(question: Question, style: HouseStyle): Task {
  const { tags = [] } = question;
  const written = question.title.trim();
  const body = readBody(question);
  if (isForeign(written)) {
    const [original, ruled] = [originalOf(written, body, tags, style), { title: written, applied: [] }];
    return { assessment: { written, original, ruled, candidates: [], certainVerdict: "keep" } };
  }
  const ruled = applyRules(written, tags, style.rules, style.shielded);
  // The site's spellings are right by decree, so the model and the guards start from a title that has them.
  const spellingRules = style.rules.filter(({ name }) => name === siteSpellingsName);
  const respelled = applyRules(written, tags, spellingRules, style.shielded).title;
  const original = originalOf(respelled, body, tags, style);
  const assessment: Assessment = { written, original, ruled, candidates: [] };
  if (ruled.title !== written && !refusal(ruled.title, original)) {
    assessment.candidates.push({ title: ruled.title, source: "rule", logProbability: 0 });
  }

  const language = languageOf(tags);
  const isProtected = style.protectedWords.find(written).length > 0;
  if (ruled.title === "" || (isVague(ruled.title, tags) && original.title.code.length === 0 && !isProtected)) {
    assessment.certainVerdict = "edit";
    // A title that says nothing is as good as none, and the model writes one from the body.
    if (body.prose !== "") {
      assessment.original = originalOf("", body, tags, style);
      return { assessment, draft: { title: "", language, body } };
    }
  }
  const hasWork = ruled.title !== "" && respelled.length <= longestTitleForModel;
  return hasWork ? { assessment, draft: { title: respelled, language, body } } : { assessment };
}

async function addEdits(tasks: readonly Required<Task>[], model: Model, wanted: number): Promise<void> {
  const reading = await readDrafts(
    model,
    tasks.map(({ draft }) => draft),
  );
  const vettings = tasks.map(({ assessment }) => new Vetting(assessment));
  const requests = tasks.map(({ draft, assessment }, index) => ({
    seeds: [draft.title, ...(wanted > 0 ? assessment.candidates : []).map(({ title }) => title)],
    groupOf: (title: string) => vettings[index]!.groupOf(title),
  }));
  for (const [index, { scoreOf, objection }] of (await reading.edit(requests, wanted)).entries()) {
    const { draft, assessment } = tasks[index]!;
    assessment.copyLogProbability = scoreOf.get(draft.title)!;
    assessment.objection = objection;
    if (model.manifest.probe) assessment.probed = readProbe(model.manifest.probe, reading.view(index));
    scoreOf.delete(assessment.written);
    assessment.candidates = vettings[index]!.safeCandidates(scoreOf);
  }
}

async function addTitlesFromBody(tasks: readonly Required<Task>[], model: Model, wanted: number): Promise<void> {
  const reading = await readDrafts(
    model,
    tasks.map(({ draft }) => draft),
  );
  for (const [index, scoreOf] of (await reading.write(Math.ceil(beamsPerSuggestion * wanted))).entries()) {
    const { assessment } = tasks[index]!;
    const specific = [...scoreOf].filter(([title]) => !isVague(title, assessment.original.tags));
    const candidates = new Vetting(assessment).safeCandidates(new Map(specific));
    if (candidates.length === 0) continue;
    assessment.candidates = candidates;
    assessment.copyLogProbability = Number.NEGATIVE_INFINITY;
  }
}
