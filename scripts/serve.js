// A static server for the built app, on this machine alone.
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { root } from "./tools.js";

/**
 * @param {{folder?: string, path?: string, port?: number}} where Port 0 is any free one.
 * @returns {Promise<{url: string, close: () => void}>}
 */
export async function serve({ folder = join(root, "dist"), path = "/", port = 0 }) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(path)) return void response.writeHead(404).end();
    request.url = request.url.slice(path.length - 1);
    files(request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}${path}`, close: () => server.close().closeAllConnections() };
}
