// A web server that knows nothing of the page: it has the site in a folder, and sends no special headers.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const ROOT = join(import.meta.dirname, "..");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const FOLDERS = { "/some/folder/": "site", "/package/": "." };

/** `alter` may give other contents for a path, or `null` for none. `requests` lists what has been sent. */
export async function serve() {
  const site = { requests: [], alter: (_path, body) => body };
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://site").pathname.replace(/\/$/, "/index.html");
    const [prefix, folder] = Object.entries(FOLDERS).find(([prefix]) => path.startsWith(prefix)) ?? [];
    const file = prefix
      ? await readFile(join(ROOT, folder, path.slice(prefix.length))).catch(() => null)
      : null;
    const body = await site.alter(path, path === "/index.html" ? "<title>Another site</title>" : file);
    site.requests.push({ path, body });
    response.writeHead(body ? 200 : 404, {
      "content-type": TYPES[extname(path)] ?? "application/octet-stream",
    });
    response.end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const close = () => server.close().closeAllConnections();
  return Object.assign(site, {
    dropConnections: () => server.closeAllConnections(),
    origin,
    url: `${origin}/some/folder/`,
    close,
  });
}
