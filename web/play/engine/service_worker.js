// Serves one deployment of the site from the browser's storage. It is stored whole or not at all, and a new one takes
// over only when no tab still uses the old one.
import deployment from 'built:deployment';

// The types of a service worker cannot be checked together with those of a page.
const worker = /** @type {any} */ (globalThis);
const SITE = /** @type {string} */ (worker.registration.scope);
const PREFIX = `halfwarp site ${SITE} `;
const STORE = PREFIX + deployment.name;

async function storeAll() {
  // A digest that does not match fails the whole request, as when a host still has an older index.html.
  const requests = Object.entries(deployment.files).map(
    ([path, integrity]) =>
      new Request(new URL(path, SITE), { integrity, cache: path.includes('/') ? 'default' : 'reload' }),
  );
  await (await caches.open(STORE)).addAll(requests);
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== STORE) await caches.delete(name);
  }
  await worker.clients.claim();
}

// A reload alone would never bring a new deployment in, because the old page lasts until the new one has loaded. So
// if there is no other tab, this page stands in for the old one while the new deployment takes over.
const CHANGING_OVER = `<!DOCTYPE html><link rel="icon" href="data:,"><title>halfwarp</title><script type="module">
navigator.serviceWorker.oncontrollerchange = () => location.reload();
const { waiting } = await navigator.serviceWorker.ready;
if (waiting) waiting.postMessage('take over');
else location.reload();
</script>`;

async function canChangeOver() {
  /** @type {{url: string}[]} */
  const windows = await worker.clients.matchAll({ type: 'window' });
  const pages = windows.filter(({ url }) => url.startsWith(SITE)); // and not the frames within them
  return worker.registration.waiting !== null && pages.length <= 1;
}

/** @param {Request} request @param {string} path */
async function reply(request, path) {
  if (request.mode === 'navigate' && (await canChangeOver()))
    return new Response(CHANGING_OVER, { headers: { 'content-type': 'text/html' } });
  const stored = await caches.match(SITE + path, { cacheName: STORE, ignoreVary: true });
  // Some hosts redirect index.html to its folder, and a page cannot be a reply that was redirected.
  return stored ? new Response(stored.body, stored) : fetch(request);
}

/** @param {string} type @param {(event: any) => void} listener */
const on = (type, listener) => worker.addEventListener(type, listener);

on('install', (event) => event.waitUntil(storeAll()));
on('activate', (event) => event.waitUntil(takeOver()));
on('message', () => worker.skipWaiting());
on('fetch', (event) => {
  const { request } = event;
  const path = request.url.split(/[?#]/)[0].slice(SITE.length) || 'index.html';
  if (request.url.startsWith(SITE) && Object.hasOwn(deployment.files, path)) event.respondWith(reply(request, path));
});
