import type { HttpBindings } from "@hono/node-server";
import { Hono } from "hono";
import metadata from "../../../package.json" with { type: "json" };
import { LimitError, RetitleError } from "../../core/errors.js";
import { type Access, sameSiteOnly, tokenOnly } from "./access.js";
import { openApi } from "./openapi.js";
import { pageRoutes } from "./page-routes.js";
import { Refusal } from "./refusal.js";
import { type Suggesters, suggestRoute } from "./suggest-route.js";

const safetyHeaders = {
  "Cache-Control": "no-store",
  "Content-Security-Policy":
    "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "X-Content-Type-Options": "nosniff",
};

export async function createApp(suggesters: Suggesters, access: Access): Promise<Hono<{ Bindings: HttpBindings }>> {
  const app = new Hono<{ Bindings: HttpBindings }>();
  app.use((context, next) => {
    for (const [name, value] of Object.entries(safetyHeaders)) context.header(name, value);
    return next();
  });
  app.use(sameSiteOnly(access));
  app.route("/", await pageRoutes());
  const usesModel = suggesters.full.signature.model !== null;
  app.get("/health", (context) => context.json({ status: "ok", version: metadata.version, usesModel }));
  app.get("/openapi.json", (context) => context.json(openApi(access.token !== undefined)));
  app.post("/v1/suggest", tokenOnly(access), suggestRoute(suggesters));
  app.all("/v1/suggest", (context) => context.json({ error: "send the question by POST" }, 405, { Allow: "POST" }));
  app.notFound((context) => context.json({ error: "there is no such path; /openapi.json lists them" }, 404));
  app.onError((error, context) => {
    if (error instanceof Refusal) return context.json({ error: error.message }, error.status, error.headers);
    if (error instanceof RetitleError)
      return context.json({ error: error.message }, error instanceof LimitError ? 413 : 400);
    // The message is left out, since it may quote a draft.
    console.error(`retitle: a request failed with ${error.name}\n${error.stack?.match(/^ {4}at .*$/gm)?.join("\n")}`);
    return context.json({ error: "the server failed on this request" }, 500);
  });
  return app;
}
