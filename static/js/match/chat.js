// A match's chat. The socket says only that there is a new message. The page then fetches what its user may read.
import { say } from "../site/chat-form.js";
import { toast } from "../site/toast.js";

const [form, reactions] = ["talk", "react"].map((id) => document.getElementById(id));
const list = document.getElementById("said");
const toEnd = () => (list.scrollTop = list.scrollHeight);
let readAt = 0;

async function read() {
  readAt = Date.now();
  const response = await fetch(reactions.action, { redirect: "error" }).catch(() => null);
  if (!response?.ok) return;
  const lines = new DOMParser().parseFromString(await response.text(), "text/html").querySelectorAll("li");
  const fresh = [...lines].filter((line) => !document.getElementById(line.id));
  if (!fresh.length) return;
  list.append(...fresh);
  toEnd();
  fresh.filter((line) => line.querySelector(".reaction")).forEach(showBySender);
  // On a phone the chat is below the board, so a toast shows the message. Screen readers read the toast too.
  const last = fresh.filter((line) => !line.querySelector(".reaction")).pop();
  if (last && !last.matches(".own")) toast(last.textContent);
}

function showBySender(line) {
  const sender = document.querySelector(`#players [data-seat="${line.dataset.from}"]`);
  const bubble = Object.assign(document.createElement("div"), { className: sender ? "bubble" : "bubble cheer" });
  bubble.append(line.querySelector(".reaction").cloneNode(true));
  // Someone who watches has no edge of the board, so their name is shown.
  if (sender) bubble.dataset.edge = sender.dataset.edge;
  else bubble.append(line.querySelector("bdi").cloneNode(true));
  document.getElementById("players").after(bubble);
  setTimeout(() => bubble.remove(), 4000);
  const said = `${line.querySelector("b").textContent} ${bubble.firstChild.getAttribute("aria-label")}`;
  document.getElementById("announcer").append(Object.assign(document.createElement("p"), { textContent: said }));
}

for (const each of [form, reactions]) {
  each?.addEventListener(
    "submit",
    async (event) => (await say(event, document.getElementById("match").dataset.notSent)) && read(),
  );
}

const roomTalk = document.getElementById("room-talk");
const readRoom = () => roomTalk?.closest("[open]") && htmx.trigger("#room-said", "wanted");
roomTalk?.addEventListener("submit", async (event) => (await say(event, roomTalk.dataset.notSent)) && readRoom());
roomTalk?.closest("details").addEventListener("toggle", readRoom);
document.addEventListener("live:beat", readRoom);

document.addEventListener("live:missed", read);
document.addEventListener("live:chat", ({ detail }) => reactions.action.includes(detail.match) && read());
document.addEventListener("live:poll", ({ detail }) => !detail.isBrief && Date.now() - readAt > 7000 && read());
toEnd();
