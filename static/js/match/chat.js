// A match's chat. The socket says only that there is a new message. The page then fetches what its user may read.
import { say } from "../site/chat-form.js";
import { toast } from "../site/toast.js";

const [form, reactions] = ["talk", "react"].map((id) => document.getElementById(id));
const list = document.getElementById("said");
const toEnd = () => (list.scrollTop = list.scrollHeight);
let readAt = 0;

async function read() {
  readAt = Date.now();
  const response = await fetch(form.action, { redirect: "error" }).catch(() => null);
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
  const { edge } = document.querySelector(`#players [data-seat="${line.dataset.from}"]`).dataset;
  const bubble = Object.assign(document.createElement("div"), { className: "bubble" });
  bubble.dataset.edge = edge;
  bubble.append(line.querySelector(".reaction").cloneNode(true));
  document.getElementById("players").after(bubble);
  setTimeout(() => bubble.remove(), 4000);
  const said = `${line.querySelector("b").textContent} ${bubble.firstChild.getAttribute("aria-label")}`;
  document.getElementById("announcer").append(Object.assign(document.createElement("p"), { textContent: said }));
}

for (const each of [form, reactions]) {
  each.addEventListener(
    "submit",
    async (event) => (await say(event, document.getElementById("match").dataset.notSent)) && read(),
  );
}

document.addEventListener("live:hello", read);
document.addEventListener("live:chat", ({ detail }) => form.action.includes(detail.match) && read());
document.addEventListener("live:poll", () => Date.now() - readAt > 7000 && read());
toEnd();
