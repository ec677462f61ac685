// The service worker. It keeps one whole release, so that the page opens with no network and never mixes two.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// `scripts/web` fills in what is between the at signs. Other sites may share this origin's caches.
const FAMILY = `pugeye ${worker.registration.scope} `;
const RELEASE = `${FAMILY}@RELEASE@`;
/** Only the build that the page ran is kept, and it still runs when the browser has learnt to run the other. */
const ENGINE = `engine/${worker.location.search === "?relaxed" ? "relaxed" : "plain"}.wasm`;
const FILES = ["./", ENGINE, ..."@FILES@".split(" ")];

worker.addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(RELEASE).then((cache) => cache.addAll(requests)));
});

// A new release waits until every tab of the old one is closed.
worker.addEventListener("activate", (event) => {
  const forgetOthers = async () => {
    const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== RELEASE);
    await Promise.all(others.map((name) => caches.delete(name)));
  };
  event.waitUntil(forgetOthers().then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const wanted = event.request.url.endsWith(".wasm") ? ENGINE : event.request;
  const kept = caches.match(wanted, { cacheName: RELEASE, ignoreSearch: true, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
