// What every page does: keep its lists fresh, show dates in the device's zone, copy links.
import { connect, setReachable } from "./connection.js";
import { toast } from "./toast.js";
import "./forms.js";
import "./second-tap.js";

const { body } = document;
const { lang } = document.documentElement;
const isAMatch = Boolean(document.getElementById("match"));
const on = (type, handler) => document.addEventListener(type, handler);
document.documentElement.classList.add("scripted");

// News is only a hint, so lists are also read on each connection, on waking, and from time to time.
let refreshedAt = Date.now();
// One change often brings several messages, so a refresh waits a moment for the others.
const wanted = new Set();
function want(event) {
  if (wanted.has(event)) return;
  wanted.add(event);
  setTimeout(() => wanted.delete(event) && window.htmx?.trigger(body, event), 100);
}
function refresh() {
  refreshedAt = Date.now();
  want("news");
  want("inbox");
}
const refreshAfter = (seconds) => () => !document.hidden && Date.now() - refreshedAt > seconds * 1000 && refresh();
on("live:missed", refresh);
on("live:news", ({ detail }) => (detail.only_the_room ? want("news") : refresh()));
// A match's page has no list, unless its header has a badge. Each refresh costs the server as much as five moves.
const hasLists = () => !isAMatch || document.querySelector("#turns .badge");
on("live:beat", () => refreshAfter(hasLists() ? 60 : 30 * 60)());
on("live:poll", isAMatch ? ({ detail }) => detail.isBrief || refreshAfter(15)() : refreshAfter(2));
on("visibilitychange", refreshAfter(5));
on("htmx:afterRequest", ({ detail }) => setReachable(detail.xhr.status > 0 && detail.xhr.status < 500));
on("live:refused", ({ detail }) => toast(detail.reason));
on("live:started", ({ detail }) => {
  refresh();
  if (location.pathname !== detail.url && !document.querySelector("[data-follows-start]")) {
    toast(document.getElementById("toast").dataset.started, detail.url);
  }
});

// A list that has not changed is left alone, so that nothing moves under a finger or is read out twice.
// Each form's two tokens are new on every page, so they do not count as a change.
// `data-also` names another element that the list's answer fills.
function signature(list, page = document) {
  const copy = page.getElementById(list.id).cloneNode(true);
  for (const token of copy.querySelectorAll("[name=csrfmiddlewaretoken], [name=once]")) token.remove();
  return copy.innerHTML.trim() + (page.getElementById(list.dataset.also)?.innerHTML ?? "");
}
const shown = new WeakMap(
  [...document.querySelectorAll("[hx-select]:not([data-always])")].map((list) => [list, signature(list)]),
);
let unfolded = [];
on("htmx:beforeSwap", ({ detail }) => {
  if (!shown.has(detail.target) || !detail.shouldSwap) return;
  const page = new DOMParser().parseFromString(detail.serverResponse, "text/html");
  if (!page.getElementById(detail.target.id)) return location.reload();
  const fresh = signature(detail.target, page);
  detail.shouldSwap = fresh !== shown.get(detail.target);
  shown.set(detail.target, fresh);
  unfolded = [...detail.target.querySelectorAll("details[open] > summary")].map(({ textContent }) => textContent);
});
on("htmx:afterSwap", ({ detail }) => {
  for (const summary of shown.has(detail.target) ? detail.target.querySelectorAll("summary") : []) {
    summary.parentElement.open ||= unfolded.includes(summary.textContent);
  }
});

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const knowsZone = () => document.cookie.split("; ").includes(`zone=${zone}`);
const isNewZone = !knowsZone() && body.dataset.zone !== zone && !("zoneChosen" in body.dataset);
document.cookie = `zone=${zone}; path=/; max-age=31536000; samesite=lax`;
if (isNewZone && knowsZone() && document.querySelector("[data-depends-on-zone]")) location.reload();
function localiseTimes() {
  if ("zoneChosen" in body.dataset) return;
  // The browser may know the region, as in en-IN. If it lacks the language, the server's text stays.
  const [locale] = Intl.DateTimeFormat.supportedLocalesOf([
    ...navigator.languages.filter((each) => each.split("-")[0] === lang),
    lang,
  ]);
  if (!locale) return;
  const format = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
  for (const time of document.querySelectorAll("time")) time.textContent = format.format(new Date(time.dateTime));
}

const postponed = () => JSON.parse(sessionStorage.getItem("later") ?? "[]");
function enhancePage() {
  localiseTimes();
  for (const invitation of document.querySelectorAll("#inbox .invitation")) {
    invitation.hidden = postponed().includes(invitation.dataset.challenge);
  }
  for (const button of document.querySelectorAll("[data-share]")) button.hidden = !navigator.share;
}
on("htmx:afterSwap", enhancePage);
enhancePage();

async function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // Over plain HTTP there is no navigator.clipboard, but the old command still works.
  const byCommand = () => document.execCommand("copy");
  const copied = await (navigator.clipboard?.writeText(field.value).then(() => true, byCommand) ?? byCommand());
  if (copied) toast(button.dataset.done);
}

on("click", ({ target }) => {
  const menu = document.querySelector(".menu[open]");
  if (menu && (!menu.contains(target) || target.hash)) menu.open = false;
  const button = target.closest("button");
  if (button?.dataset.copy) copy(button);
  if (button?.dataset.share) {
    const field = document.getElementById(button.dataset.share);
    navigator.share({ [field.matches("textarea") ? "text" : "url"]: field.value }).catch(() => {});
  }
  if (button && "later" in button.dataset) {
    sessionStorage.setItem("later", JSON.stringify([...postponed(), button.form.dataset.challenge]));
    enhancePage();
  }
});
on("keydown", ({ key }) => key === "Escape" && document.querySelector(".menu[open]")?.removeAttribute("open"));

// Connects after the page's other scripts have run, so that they get the first message.
on("DOMContentLoaded", () => body.dataset.socket && connect(body.dataset.socket));
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
