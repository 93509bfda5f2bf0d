// The service worker. It shows pushes, and a page for when the site cannot be reached.
// That page and its styles are all that it keeps. /service-worker.js sets `site`, and loads this.
/** @typedef {{site: {offline: string, styles: string[], icon: string}}} Given */
const worker = /** @type {ServiceWorkerGlobalScope & Given} */ (/** @type {unknown} */ (self));
const CACHE = "offline";

worker.addEventListener("install", (event) => event.waitUntil(keepOfflinePage()));

async function keepOfflinePage() {
  await caches.delete(CACHE);
  await (await caches.open(CACHE)).addAll([worker.site.offline, ...worker.site.styles]);
  await worker.skipWaiting();
}

worker.addEventListener("activate", (event) => {
  // A page's request then starts while the worker is still waking.
  const preloading = worker.registration.navigationPreload?.enable();
  event.waitUntil(Promise.all([preloading, worker.clients.claim()]));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate" && request.method === "GET") event.respondWith(page(event));
  else if (worker.site.styles.includes(new URL(request.url).pathname))
    event.respondWith(fetch(request).catch(() => kept(request.url)));
});

/** @param {FetchEvent} event */
async function page(event) {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    return kept(worker.site.offline);
  }
}

/** @param {string} url */
async function kept(url) {
  return (await caches.match(url, { ignoreVary: true })) ?? Response.error();
}

worker.addEventListener("push", (event) => {
  const { title, body, link, tag, language } = event.data?.json() ?? {};
  // The tag puts it in place of the game's last one, and `renotify` makes that heard.
  const options = { body, tag, lang: language, icon: worker.site.icon, data: link, renotify: true };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(goTo(event.notification.data));
});

/** @param {string} link */
async function goTo(link) {
  const windows = await worker.clients.matchAll({ type: "window" });
  const there = windows.find(({ url }) => new URL(url).pathname === link);
  await (there ? there.focus() : worker.clients.openWindow(link));
}
