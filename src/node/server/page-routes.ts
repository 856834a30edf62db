import { Hono } from "hono";
import { readAsset } from "../package-root.js";

const assets = [
  { route: "/", file: "page.html", type: "text/html" },
  { route: "/page.js", file: "page.js", type: "text/javascript" },
  { route: "/page.css", file: "page.css", type: "text/css" },
];

export async function pageRoutes(): Promise<Hono> {
  const routes = new Hono();
  for (const { route, file, type } of assets) {
    const text = await readAsset(file);
    routes.get(route, (context) => context.body(text, 200, { "Content-Type": `${type}; charset=utf-8` }));
  }
  return routes;
}
