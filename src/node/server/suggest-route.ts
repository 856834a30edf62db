import type { HttpBindings } from "@hono/node-server";
import type { Context, Handler } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { Answer, SuggestOptions } from "../../core/answer.js";
import { LimitError, RetitleError } from "../../core/errors.js";
import { parseOptions } from "../../core/options.js";
import { parseQuestion, type Question, questionFields } from "../../core/question.js";
import type { Suggester } from "../suggester.js";
import { serverLimits } from "./limits.js";
import { Refusal } from "./refusal.js";
import { passedOverFields, requestOptionFields } from "./schemas.js";

export interface Suggesters {
  /** With the model, unless the server runs on rules alone. */
  full: Suggester;
  /** It has a queue of its own, so rule fixes never wait for the model. */
  rules: Suggester;
}

const otherKeys = Object.keys({ ...questionFields, ...passedOverFields });

interface Task extends SuggestOptions {
  rulesOnly: boolean;
  question: Question;
}

/** Holds a share of a fixed capacity while some work runs, and refuses the work when there is none left. */
function capacity(limit: number): <Result>(share: number, work: () => Promise<Result>) => Promise<Result> {
  let used = 0;
  return async (share, work) => {
    if (used + share > limit) throw new Refusal(503, "the server is busy; try again shortly", { "Retry-After": "1" });
    used += share;
    return work().finally(() => {
      used -= share;
    });
  };
}

export function suggestRoute({ full, rules }: Suggesters): Handler<{ Bindings: HttpBindings }> {
  const asOpenRequest = capacity(serverLimits.openRequests);
  const asWaitingQuestions = capacity(serverLimits.waitingQuestions);
  return (context) =>
    asOpenRequest(1, async () => {
      const { socket } = context.env.incoming;
      const body = await readJson(context);
      const tasks = Array.isArray(body) ? batchOf(body) : [taskOf(body)];
      const answers: Answer[] = [];
      await asWaitingQuestions(tasks.filter(({ rulesOnly }) => !rulesOnly).length, async () => {
        // One at a time, so that a batch takes turns with other clients, and ends when its own has left.
        for (const task of tasks) {
          if (!socket.destroyed) answers.push(await (task.rulesOnly ? rules : full).suggest(task.question, task));
        }
      });
      return context.json(Array.isArray(body) ? answers : answers[0]);
    });
}

const withinLimit = bodyLimit({
  maxSize: serverLimits.requestBytes,
  onError() {
    throw new LimitError(`the request is over the limit of ${serverLimits.requestBytes / 1e6} MB`);
  },
});

async function readJson(context: Context): Promise<unknown> {
  try {
    await withinLimit(context, async () => {});
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await context.req.arrayBuffer()));
  } catch (error) {
    throw error instanceof LimitError ? error : new RetitleError("the request is not whole JSON in UTF-8");
  }
}

function taskOf(value: unknown): Task {
  const options = parseOptions(requestOptionFields, value, otherKeys);
  return { question: parseQuestion(value, options), ...options };
}

function batchOf(values: unknown[]): Task[] {
  if (values.length > serverLimits.batchQuestions)
    throw new LimitError(`the batch is over the limit of ${serverLimits.batchQuestions} questions`);
  return values.map((value, index) => {
    try {
      return taskOf(value);
    } catch (error) {
      if (error instanceof RetitleError) error.message = `question ${index + 1}: ${error.message}`;
      throw error;
    }
  });
}
