// A lesson's page. It sends each choice by fetch, and animates the response like a move in a match.
import { enqueue, finish } from "../match/animation.js";
import { closeDialog } from "../match/confirm.js";
import { buttonOf } from "../site/forms.js";
import { goBack, settle, startMove } from "../match/head-start.js";
import { fill } from "../match/parts.js";
import { clearMarks } from "../match/board-taps.js";
import { dropStale, isReadingAloud, say, sayBeat, startReading } from "../match/speech.js";
import { caption } from "../match/stage.js";
import { toast } from "../site/toast.js";
import "../match/keys.js";

const form = document.getElementById("play");
const tray = document.getElementById("tray");
const prompt = document.getElementById("prompt");
let isWaiting = false;

const textOf = (selector) =>
  [...document.querySelectorAll(selector)].map((part) => part.textContent.trim()).filter(Boolean);
const isOver = () => Boolean(document.getElementById("onward"));

function tell({ did, parts }) {
  const hadFocus = form.contains(document.activeElement);
  form.elements.did.value = did;
  prompt.setAttribute("aria-live", isReadingAloud() ? "off" : "polite");
  for (const id of ["prompt", "controls", "words"]) fill(id, parts[id]);
  clearMarks();
  // Until the step is over, the headline only repeats that it is the learner's turn.
  say(textOf(isOver() ? "#prompt :is(b, p > span)" : "#prompt p > span").join(" "), { isPassing: true });
  const next = document.getElementById("onward") ?? (hadFocus && prompt);
  if (next) next.focus({ preventScroll: true });
  isWaiting = false;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = buttonOf(event);
  if (isWaiting || !button?.name) return;
  isWaiting = true;
  finish();
  dropStale();
  startMove(button, 0);
  closeDialog();
  tray.classList.toggle("shaking", button.id === "throw" && button.name === "action");
  const query = new URLSearchParams([...new FormData(form), [button.name, button.value]]);
  const answer = await fetch(`?${query}`, { headers: { Accept: "application/json" } })
    .then((response) => response.json())
    .catch(() => null);
  tray.classList.remove("shaking");
  if (!answer) {
    isWaiting = false;
    goBack();
    return toast(document.getElementById("match").dataset.notSent);
  }
  enqueue({
    beats: settle(answer.beats, answer.parts.pieces),
    say: sayBeat,
    thrown: answer.parts.tray,
    // The step's explanation is shown after its animation.
    land() {
      fill("pieces", answer.parts.pieces);
      caption("", 0);
      tell(answer);
    },
  });
});
tray.addEventListener("click", () => document.querySelector("#throw[name=action]")?.click());
startReading(() => textOf(isOver() ? "#prompt :is(b, p > span)" : "#lesson :is(h1, p)"));
