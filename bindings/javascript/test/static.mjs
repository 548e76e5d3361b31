// The plainest of hosts: files on a loopback port, below a folder, with no type for WebAssembly.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/**
 * @param {import("node:test").TestContext} context
 * @param {string} folder
 * @param {Record<string, string>} more files that are served as if they were in it
 */
export async function host(context, folder, more = {}) {
  const server = createServer(async ({ url = "" }, response) => {
    const path = /^\/games\/(.*)/.exec(new URL(url, "http://127.0.0.1").pathname)?.[1].replace(/^$/, "index.html");
    const body = path && (more[path] ?? (await readFile(join(folder, path)).catch(() => undefined)));
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(path ?? "")] ?? "application/octet-stream" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/games/`;
}
