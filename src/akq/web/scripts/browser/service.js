// The site's service worker, offline.js. web/browser/writer.py puts `SITE` above this, so each build is a new one.
// A page comes from the host if that answers, so a new build shows at once. A file is named by its hash, and never changes.

/** @type {Record<"pages" | "files", Record<string, string>>} Each name has the hash of its contents. */
// @ts-expect-error
const { pages, files } = SITE;
/** @type {any} TypeScript takes `self` for a window. */
const service = self;
const HOME = service.registration.scope;
const CACHE = `akq ${HOME}`;
const PATIENCE_MS = 3000; // with a host that neither answers nor fails

/** @param {string} name */
const addressOf = (name) => new URL(name, HOME).href;
/** A page is kept under its hash too, so a build that is half fetched leaves the last one whole. */
const keyOf = (/** @type {string} */ name) =>
  addressOf(Object.hasOwn(pages, name) ? `${name}?${encodeURIComponent(pages[name])}` : name);

async function keepAll() {
  const cache = await caches.open(CACHE);
  const keep = async (/** @type {string[]} */ [name, integrity]) => {
    if (await cache.match(keyOf(name))) return;
    const response = await fetch(name, { cache: "no-cache", integrity, priority: "low" });
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    // Some hosts redirect to an address with no .html, and a browser opens no page from a redirected response.
    await cache.put(keyOf(name), new Response(response.body, { headers: response.headers }));
  };
  await Promise.all(Object.entries(pages).map(keep));
  await Promise.all(Object.entries(files).map(keep));
  await service.skipWaiting();
}

async function dropEarlierBuilds() {
  const cache = await caches.open(CACHE);
  const wanted = Object.keys({ ...pages, ...files }).map(keyOf);
  const earlier = (await cache.keys()).filter(({ url }) => !wanted.includes(url));
  await Promise.all(earlier.map((request) => cache.delete(request)));
  await service.clients.claim();
}

/**
 * @param {Request} request
 * @param {string} name
 */
async function latestPage(request, name) {
  const fresh = fetch(request, { cache: "no-cache" });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh.catch(() => undefined), late]);
  if (answer instanceof Response && answer.status < 500) return answer;
  return (await caches.match(keyOf(name), { cacheName: CACHE })) ?? fresh;
}

/** @param {Request} request */
const keptFile = async (request) => (await caches.match(request.url, { cacheName: CACHE })) ?? fetch(request);

service.oninstall = (/** @type {any} */ event) => event.waitUntil(keepAll());
service.onactivate = (/** @type {any} */ event) => event.waitUntil(dropEarlierBuilds());
service.onfetch = (/** @type {any} */ event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || !request.url.startsWith(HOME)) return;
  const asked = (origin + pathname).slice(HOME.length) || "index";
  const name = [asked, `${asked}.html`].find((each) => Object.hasOwn(pages, each));
  if (name) event.respondWith(latestPage(request, name));
  else if (Object.hasOwn(files, asked)) event.respondWith(keptFile(request));
};
