/** Set by the build: every file of the site, and a hash of them all. */
declare const FILES: string[];
declare const VERSION: string;

interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void;
}

const scope = self as unknown as {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  addEventListener(type: "install" | "activate", listener: (event: Lasting) => void): void;
  addEventListener(
    type: "fetch",
    listener: (event: { request: Request; respondWith(response: Promise<Response>): void }) => void,
  ): void;
};

/** Several copies of the app may share an origin. */
const FAMILY = `espalier ${scope.registration.scope} `;
const CACHE = FAMILY + VERSION;

// There is no skipWaiting: a new version takes over only when no tab runs the old one.
scope.addEventListener("install", (event) => {
  event.waitUntil(
    caches
      .open(CACHE)
      .then((cache) => cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })))),
  );
});

scope.addEventListener("activate", (event) => {
  const tidy = async (): Promise<void> => {
    for (const name of await caches.keys())
      if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
    await scope.clients.claim();
  };
  event.waitUntil(tidy());
});

async function respond(request: Request, path: string): Promise<Response> {
  const response = (await (await caches.open(CACHE)).match(path)) ?? (await fetch(request));
  if (response.status === 0) return response;
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  return new Response(response.body, {
    status: response.status,
    statusText: response.statusText,
    headers,
  });
}

scope.addEventListener("fetch", (event) => {
  const path = event.request.url
    .split(/[?#]/)[0]
    .replace(scope.registration.scope, "")
    .replace(/^(index\.html)?$/, "./");
  // Other pages of the same site are left alone.
  if (event.request.method === "GET" && FILES.includes(path))
    event.respondWith(respond(event.request, path));
});
