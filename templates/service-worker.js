// Keeps one page, for when the site cannot be reached. No other page is ever kept, so no board can be stale.
const CACHE = "{% get_static_prefix %}";
const OFFLINE = "{% url 'offline' %}";
const NEEDED = [
  "{% static 'css/base.css' %}",
  "{% static 'css/components.css' %}",
  "{% static 'icons/icon.svg' %}",
  "{% static 'icons/lost.svg' %}",
];

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([OFFLINE, ...NEEDED])).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const clear = (names) => Promise.all(names.filter((name) => name !== CACHE).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(clear).then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate" && request.method === "GET") {
    event.respondWith(fetch(request).catch(() => caches.match(OFFLINE, { ignoreVary: true })));
  } else if (NEEDED.includes(new URL(request.url).pathname)) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept || fetch(request)));
  }
});
