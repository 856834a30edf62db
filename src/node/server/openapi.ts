import metadata from "../../../package.json" with { type: "json" };
import { editKinds } from "../../core/edits/kinds.js";
import { bodyFormats, inputLimits } from "../../core/question.js";
import { maxSuggestions } from "../../core/suggest.js";
import { serverLimits } from "./limits.js";

const text = { type: "string" };
const share = { type: "number", minimum: 0, maximum: 1 };
const named = (name: string): object => ({ $ref: `#/components/schemas/${name}` });
const listOf = (items: object): object => ({ type: "array", items });
const withAll = (properties: object): object => ({ type: "object", required: Object.keys(properties), properties });
const json = (description: string, schema: object): object => ({
  description,
  content: { "application/json": { schema } },
});
const oneOrBatch = (name: string): object => ({
  oneOf: [named(name), { ...listOf(named(name)), maxItems: serverLimits.batchQuestions }],
});
const refusal = (description: string): object => json(description, named("Refusal"));

const schemas = {
  Question: {
    type: "object",
    required: ["title"],
    properties: {
      title: { ...text, maxLength: inputLimits.titleCharacters, description: "May be empty if there is a body." },
      body: { ...text, description: "1 MB at most." },
      bodyFormat: { enum: bodyFormats, default: "markdown" },
      tags: { ...listOf({ ...text, maxLength: inputLimits.tagCharacters }), maxItems: inputLimits.tags },
      count: { type: "integer", minimum: 1, maximum: maxSuggestions, default: 5 },
      keepVariants: {
        type: "boolean",
        default: false,
        description: "Keep variants in case, spacing or end punctuation.",
      },
      rulesOnly: { type: "boolean", default: false, description: "Use no model." },
    },
    examples: [{ title: "python how to merge dicts", tags: ["python"] }],
  },
  Answer: withAll({
    title: text,
    verdict: { enum: ["keep", "edit"] },
    editProbability: share,
    suggestions: {
      ...listOf(named("Suggestion")),
      description: "Best first. Empty when there is nothing safe to offer.",
    },
  }),
  Suggestion: withAll({
    title: text,
    score: share,
    source: { enum: ["model", "rule"] },
    edits: listOf(withAll({ kind: { enum: Object.keys(editKinds) }, from: text, to: text })),
    reasons: listOf(text),
    summary: { ...text, description: "Fit for the site's edit-summary field." },
  }),
  Refusal: withAll({ error: text }),
};

export function openApi(needsToken: boolean): object {
  return {
    openapi: "3.1.0",
    info: { title: "retitle", version: metadata.version, description: metadata.description },
    paths: {
      "/v1/suggest": {
        post: {
          operationId: "suggest",
          summary: "Suggest titles for a question, or for each question in an array",
          security: needsToken ? [{ token: [] }] : [],
          requestBody: { required: true, ...json("A question, or an array of them", oneOrBatch("Question")) },
          responses: {
            200: json("An answer, or an array of answers in the questions' order", oneOrBatch("Answer")),
            400: refusal("The request is not JSON, or a field is wrong"),
            401: refusal("The token is missing or wrong"),
            403: refusal("The Host or the Origin is not allowed"),
            413: refusal("The request, the batch or a field is over its limit"),
            503: refusal("The server is busy. Retry-After says when to try again"),
          },
        },
      },
      "/health": {
        get: {
          operationId: "health",
          summary: "Say that the server is up",
          responses: {
            200: json("It is", withAll({ status: { const: "ok" }, version: text, usesModel: { type: "boolean" } })),
          },
        },
      },
    },
    components: { schemas, securitySchemes: { token: { type: "http", scheme: "bearer" } } },
  };
}
