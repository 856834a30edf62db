import { refusal } from "./guards/check.js";
import { originalOf } from "./guards/guard.js";
import { type Model, readDrafts } from "./model.js";
import type { Question } from "./question.js";
import type { Assessment } from "./ranking/assessment.js";
import { safeCandidates } from "./ranking/candidates.js";
import { applyRules } from "./rules/apply-rules.js";
import { readBody } from "./text/body.js";
import { isForeign } from "./text/foreign.js";
import { languageOf } from "./text/language.js";
import type { Draft } from "./text/model-input.js";

interface Task {
  assessment: Assessment;
  /** Absent when there is nothing for the model to do. */
  draft?: Draft;
}

// Twice the site's limit. No title that the model can write would keep all the code of a longer one.
const longestTitleForModel = 300;
const groupCharacters = 500;

/**
 * Gathers each question's safe candidates, from the rules and, if there is one, from the model.
 * With no beams it gathers only what the verdict needs, which is several times faster.
 */
export async function assess(
  questions: readonly Question[],
  model: Model | undefined,
  beams: number,
): Promise<Assessment[]> {
  const tasks = questions.map(assessByRules);
  const forModel = tasks.filter((task): task is Required<Task> => task.draft !== undefined);
  if (model) for (const group of groupsThatFit(forModel)) await addModelView(group, model, beams);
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

function assessByRules(question: Question): Task {
  const { tags = [] } = question;
  const written = question.title.trim();
  const body = readBody(question);
  if (isForeign(written)) {
    const ruled = { title: written, applied: [] };
    return { assessment: { original: originalOf(written, body, tags), ruled, candidates: [], certainVerdict: "keep" } };
  }
  const ruled = applyRules(written, tags);
  // A title that is nothing but noise is as good as none, and the model writes one from the body.
  const title = ruled.title === "" ? "" : written;
  const original = originalOf(title, body, tags);
  const assessment: Assessment = { original, ruled, candidates: [] };
  if (!title) assessment.certainVerdict = "edit";
  if (ruled.title !== title && !refusal(ruled.title, original)) {
    assessment.candidates.push({ title: ruled.title, source: "rule", logProbability: 0 });
  }
  const hasWork = title ? title.length <= longestTitleForModel : body.prose !== "";
  return hasWork ? { assessment, draft: { title, language: languageOf(tags), body } } : { assessment };
}

async function addModelView(tasks: readonly Required<Task>[], model: Model, beams: number): Promise<void> {
  const reading = await readDrafts(
    model,
    tasks.map(({ draft }) => draft),
  );
  const written = beams > 0 ? await reading.write(beams) : tasks.map(() => new Map<string, number>());
  const unscored = tasks.map(({ draft, assessment }, index) =>
    [draft.title, ...(beams > 0 ? assessment.candidates : []).map(({ title }) => title)].filter(
      (title) => !written[index]!.has(title),
    ),
  );
  const scores = await reading.score(unscored);

  for (const [index, { draft, assessment }] of tasks.entries()) {
    const scoreOf = written[index]!;
    for (const [at, title] of unscored[index]!.entries()) scoreOf.set(title, scores[index]![at]!);
    assessment.copyLogProbability = scoreOf.get(draft.title)!;
    scoreOf.delete(draft.title);
    assessment.candidates = safeCandidates(scoreOf, assessment);
  }
}
