// A room's pages. site/site.js refreshes them. This sends chat messages, and opens a match that starts.
import { say } from "../site/chat-form.js";
import "../site/picture.js";

const on = (type, handler) => document.addEventListener(type, handler);
const talk = document.getElementById("talk");

on("htmx:configRequest", ({ detail }) => document.hidden && (detail.parameters.hidden = ""));
on("htmx:responseError", ({ detail }) => detail.xhr.status === 404 && location.reload());

// Someone who is typing is not taken to the match. site/site.js shows them a link to it.
on("live:started", ({ detail }) => {
  const isBusy = document.hidden || !document.getElementById("room") || talk?.elements.text.value;
  if (!isBusy) location.assign(detail.url);
});

if (talk) {
  const lines = () => [...document.querySelectorAll("#said li")];
  const heard = new Set(lines().map(({ id }) => id));
  on("htmx:afterSwap", () => {
    for (const line of lines().filter(({ id }) => !heard.has(id))) {
      heard.add(line.id);
      const said = Object.assign(document.createElement("p"), { textContent: line.textContent });
      if (!line.matches(".own")) document.getElementById("announcer").append(said);
    }
  });
  talk.addEventListener("submit", async (event) => {
    if (await say(event, talk.dataset.notSent)) htmx.trigger(document.body, "news");
  });
}
