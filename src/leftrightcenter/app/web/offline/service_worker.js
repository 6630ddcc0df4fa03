// The service worker answers from the cache that update.js fills. It is the same for every build.

const worker = /** @type {any} */ (self);
const HOME = worker.registration.scope;

/** @param {Request} request */
async function answer(request) {
  const isIndex =
    request.mode === "navigate" && [HOME, `${HOME}index.html`].includes(request.url.split(/[?#]/)[0]);
  const kept = await caches
    .match(isIndex ? `${HOME}?kept` : request.url, { cacheName: `lrc ${HOME}` })
    .catch(() => null);
  // ?fresh bypasses the cache. It is the way out of a build whose script does not run, and so cannot update.
  if (kept && request.url === `${HOME}?fresh`) return fetch(request, { cache: "no-store" }).catch(() => kept);
  return kept ?? fetch(request);
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (/** @type {any} */ event) => event.respondWith(answer(event.request)));
