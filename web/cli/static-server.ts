import { readFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import { extname, join, normalize } from "node:path";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".webmanifest": "application/manifest+json",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

/** What a page needs for shared memory, and so for threads. */
export const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** Serves a folder on the loopback address. */
export function serveFolder(
  folder: string,
  port: number,
  headers: Record<string, string> = ISOLATION,
): Promise<Server> {
  const server = createServer(async (request, response) => {
    try {
      // Normalising an absolute path leaves no way up out of the folder.
      const path = normalize(
        decodeURIComponent(new URL(request.url ?? "/", "http://localhost").pathname),
      );
      const file = join(folder, /[\\/]$/.test(path) ? `${path}index.html` : path);
      const body = await readFile(file);
      response
        .writeHead(200, {
          ...headers,
          "Content-Type": TYPES[extname(file)] ?? "application/octet-stream",
          "Cache-Control": "no-cache",
        })
        .end(body);
    } catch {
      response.writeHead(404, { "Content-Type": "text/plain" }).end("Not found");
    }
  });
  return new Promise((resolve, reject) =>
    server.once("error", reject).listen(port, "127.0.0.1", () => resolve(server)),
  );
}
