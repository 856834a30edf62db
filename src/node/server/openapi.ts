import { toJsonSchemaDefs } from "@valibot/to-json-schema";
import metadata from "../../../package.json" with { type: "json" };
import { serverLimits } from "./limits.js";
import { apiSchemas } from "./schemas.js";

const pathOf = (name: string): string => `#/components/schemas/${name}`;
const named = (name: keyof typeof apiSchemas): object => ({ $ref: pathOf(name) });
const json = (description: string, schema: object): object => ({
  description,
  content: { "application/json": { schema } },
});
const oneOrBatch = (name: keyof typeof apiSchemas): object => ({
  oneOf: [named(name), { type: "array", items: named(name), maxItems: serverLimits.batchQuestions }],
});
const refusal = (description: string): object => json(description, named("Refusal"));

// JSON Schema cannot count bytes or run a check, so those limits are in the descriptions.
const schemas = toJsonSchemaDefs(apiSchemas, {
  target: "draft-2020-12",
  ignoreActions: ["check", "max_bytes"],
  overrideRef: ({ referenceId }) => pathOf(referenceId),
});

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
            200: json("It is", named("Health")),
          },
        },
      },
    },
    components: { schemas, securitySchemes: { token: { type: "http", scheme: "bearer" } } },
  };
}
