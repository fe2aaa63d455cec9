// Keeps one page, for when the site cannot be reached. No other page is ever kept, so no board can be stale.
// A change of language makes this a new script, which fetches that page again.
{% get_current_language as language %}const CACHE = "{% get_static_prefix %}{{ language }}";
const OFFLINE = "{% url 'offline' %}";
const NEEDED = [
  "{% static 'css/base.css' %}",
  "{% static 'css/forms.css' %}",
  "{% static 'css/components.css' %}",
  "{% static 'css/notices.css' %}",
  "{% static 'icons/icon.svg' %}",
  "{% static 'icons/lost.svg' %}",
];

self.addEventListener("install", (event) => {
  const kept = caches.open(CACHE).then((cache) => cache.addAll([OFFLINE, ...NEEDED]));
  event.waitUntil(kept.then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const clear = (names) => Promise.all(names.filter((name) => name !== CACHE).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(clear).then(() => self.clients.claim()));
});

// A tunnel or a proxy answers with an error of its own while the site is away: 502, 530, or with some a 404.
const isAway = ({ status, headers }) => (status >= 500 || status === 404) && !headers.has("Thinnai-Error");
const offlinePage = () => caches.match(OFFLINE, { ignoreVary: true });

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate" && request.method === "GET") {
    const show = async (response) => (isAway(response) && (await offlinePage())) || response;
    event.respondWith(fetch(request).then(show, offlinePage));
  } else if (NEEDED.includes(new URL(request.url).pathname)) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept || fetch(request)));
  }
});

self.addEventListener("push", (event) => {
  const { text, path, language } = event.data.json();
  const icon = "{% static 'icons/icon-192.png' %}";
  const options = { body: text, lang: language, tag: path, renotify: true, data: path, icon };
  event.waitUntil(self.registration.showNotification("Thinnai", options));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const address = new URL(event.notification.data, location).href;
  const show = (tabs) => tabs.find((tab) => tab.url === address)?.focus() ?? self.clients.openWindow(address);
  event.waitUntil(self.clients.matchAll({ type: "window" }).then(show));
});
