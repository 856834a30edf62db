import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const types = { ".html": "text/html", ".js": "text/javascript" };

/** Serves a folder on loopback. `site.alter(path)` may give another `status`, `body` or more `headers`. */
export async function serveFolder(folder) {
  const site = { requests: [], alter: () => undefined };
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, site.url).pathname.replace(/\/$/, "/index.html");
    site.requests.push(path);
    const altered = site.alter(path) || {};
    const body = altered.body ?? (await readFile(join(folder, path)).catch(() => undefined));
    const headers = { "Content-Type": types[extname(path)] ?? "application/octet-stream", ...altered.headers };
    response.writeHead(altered.status ?? (body === undefined ? 404 : 200), headers).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(site, {
    url: `http://127.0.0.1:${server.address().port}`,
    stop: () => server.close().closeAllConnections(),
  });
}
