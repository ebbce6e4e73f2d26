// A service worker that keeps one whole version of the site. `SITE` is written above at publishing.

const OWN = `chronodeck ${registration.scope} `;
const CACHE = OWN + SITE.version;

async function keepAll() {
  const cache = await caches.open(CACHE);
  await cache.addAll(SITE.files.map((file) => new Request(file, { cache: "no-cache" })));
  await skipWaiting();
}

async function dropOthers() {
  const others = (await caches.keys()).filter((name) => name.startsWith(OWN) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await clients.claim();
}

async function respond(request) {
  const isPage = request.url.split(/[?#]/)[0] === registration.scope;
  const options = { cacheName: CACHE, ignoreSearch: true, ignoreVary: true };
  const kept = await caches.match(isPage ? "index.html" : request, options);
  // A host may redirect index.html to its folder, and a page cannot be answered with that.
  return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(request));
}

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(dropOthers()));
addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
