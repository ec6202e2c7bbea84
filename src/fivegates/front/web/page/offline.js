// The service worker. It keeps one whole export, for when the host cannot be reached.
const { version, files, lasting } = $kept;
const FAMILY = `fivegates $${registration.scope} `;
const CACHE = FAMILY + version;

// An export replaces the one before only once all of it has come.
addEventListener("install", (event) => event.waitUntil(keep().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(dropOthers().then(() => clients.claim())));
addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const name = (origin + pathname).slice(registration.scope.length) || "index.html";
  if (event.request.url.startsWith(registration.scope) && files.includes(name)) {
    event.respondWith(answer(event.request, name));
  }
});

async function keep() {
  const cache = await caches.open(CACHE);
  await Promise.all(
    files.map(async (name) => {
      const held = lasting.includes(name) && (await caches.match(name));
      // A host may redirect to or from `index.html`, and a browser opens no page from a kept redirect.
      const response = held || (await fetch(name, { cache: "no-cache" }));
      if (!response.ok) throw new Error(`The host answered $${response.status} for $${name}.`);
      await cache.put(name, new Response(await response.blob(), { headers: { "Content-Type": response.headers.get("Content-Type") } }));
    }),
  );
}

async function dropOthers() {
  const others = (await caches.keys()).filter((key) => key.startsWith(FAMILY) && key !== CACHE);
  await Promise.all(others.map((key) => caches.delete(key)));
}

// The host is asked first, so a reload always brings the newest export. A lasting name never
// changes its contents.
async function answer(request, name) {
  const held = await caches.match(name, { cacheName: CACHE });
  if (held && lasting.includes(name)) return held;
  return fetch(request, { cache: "no-cache" }).catch(() => held ?? Response.error());
}
