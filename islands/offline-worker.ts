// The static site's service worker: it keeps every file, so that one visit is enough to go offline.

/** The page's types leave out those of a service worker. */
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

interface WorkerScope {
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
}

const scope = self as unknown as WorkerScope;
const CACHE_PREFIX = `pitwall:${location.pathname}`;
const CACHE = CACHE_PREFIX + location.search;

async function keepEveryFile(): Promise<void> {
  const paths: string[] = await (await fetch("files.json", { cache: "no-cache" })).json();
  const requests = paths.map((path) => new Request(path, { cache: "no-cache" }));
  await (await caches.open(CACHE)).addAll(requests);
  await scope.skipWaiting();
}

async function forgetOlderBuilds(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await scope.clients.claim();
}

/** Pages come from the network when it is there, since they name the build to run. */
async function answer(request: Request): Promise<Response> {
  const cache = await caches.open(CACHE);
  if (request.mode !== "navigate") {
    return await cache.match(request, { ignoreVary: true }) ?? fetch(request);
  }
  return fetch(request).catch(async () => {
    const url = new URL(request.url);
    if (url.pathname.endsWith("/")) {
      return await cache.match(url, { ignoreSearch: true, ignoreVary: true }) ?? Response.error();
    }
    url.pathname = url.pathname.replace(/(?:\/index\.html)?$/, "/");
    return Response.redirect(url);
  });
}

scope.addEventListener("install", (event) => event.waitUntil(keepEveryFile()));
scope.addEventListener("activate", (event) => event.waitUntil(forgetOlderBuilds()));
scope.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

export {};
