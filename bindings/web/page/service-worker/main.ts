// Keeps the page for use offline. The name of each asset changes with its contents, so a kept one is never stale.

/** Every file of this build but the page itself. The build writes them above. */
declare const FILES: string[];

const worker = self as unknown as ServiceWorkerGlobalScope;
const PAGE = worker.registration.scope;
/** Another copy of the page may be in another folder of the same site. */
const CACHE = `hnefi ${PAGE}`;
const ASSETS = FILES.map((file) => new URL(file, PAGE).href);
/** How long the server has to give a newer page before the kept one is shown, in milliseconds. */
const PATIENCE = 2000;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) =>
  event.waitUntil(dropOldAssets().then(() => worker.clients.claim())),
);

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname;
  if (ASSETS.includes(url)) event.respondWith(asset(url));
  else if (url === PAGE || url === `${PAGE}index.html`) event.respondWith(page());
});

/** Networks are kept only once the page has asked for them. */
async function install(): Promise<void> {
  await Promise.all(ASSETS.filter((url) => !url.endsWith(".net")).map(keep));
  await (await caches.open(CACHE)).put(PAGE, await fetchPage());
  await worker.skipWaiting();
}

async function keep(url: string): Promise<void> {
  const cache = await caches.open(CACHE);
  if (!(await cache.match(url))) await cache.add(url);
}

async function dropOldAssets(): Promise<void> {
  const cache = await caches.open(CACHE);
  const old = (await cache.keys()).filter(({ url }) => url !== PAGE && !ASSETS.includes(url));
  await Promise.all(old.map((request) => cache.delete(request)));
}

async function asset(url: string): Promise<Response> {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(url);
  if (kept) return kept;
  const response = await fetch(url);
  // A full disk must not cost the page its file.
  if (response.ok) await cache.put(url, response.clone()).catch(() => {});
  return response;
}

/** The kept page is replaced only by `install`, so that it always has its assets. */
async function page(): Promise<Response> {
  const fresh = fetchPage();
  const late = new Promise<undefined>((wake) => setTimeout(wake, PATIENCE));
  const response = await Promise.race([fresh.catch(() => undefined), late]);
  return response ?? (await caches.match(PAGE, { cacheName: CACHE })) ?? fresh;
}

/** Some servers know it only by its file's name, and some redirect from that, which a page's response must not show. */
async function fetchPage(): Promise<Response> {
  const response = await fetch(`${PAGE}index.html`, { cache: "no-cache" });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Response(response.body, response);
}
