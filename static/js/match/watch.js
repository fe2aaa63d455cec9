// A match on a big screen. It shows the frames that a match page would, and sends nothing.
import { enqueue } from "./animation.js";
import { connect, setReachable } from "../site/connection.js";
import { onFrame, take } from "./frames.js";
import { fill } from "./parts.js";
import { clearTrails } from "./trails.js";
import { throwPetals } from "./turn-alerts.js";
import "./clock.js";

const match = document.getElementById("match");
const on = (type, handler) => document.addEventListener(type, handler);

function show(frame) {
  const change = take(frame, poll);
  if (!change) return;
  const { parts } = frame;
  const isOver = parts.controls.includes('class="actions after"');
  if (change.isNews && !change.isNext) clearTrails();
  enqueue({
    beats: change.beats,
    thrown: parts.tray,
    tell() {
      for (const id of ["prompt", "words"]) fill(id, parts[id]);
      fill("controls", isOver ? "" : parts.controls);
      document.dispatchEvent(new CustomEvent("match:shown", { detail: frame }));
    },
    land() {
      for (const id of ["players", "pieces"]) fill(id, parts[id]);
      match.classList.toggle("finished", isOver);
      if (change.isNews && parts.prompt.includes("crowned")) throwPetals();
    },
  });
}

async function poll() {
  const { stamp: since, revision, id: showing } = match.dataset;
  const query = new URLSearchParams({ since, revision, showing });
  const response = await fetch(`?${query}`, { headers: { Accept: "application/json" } }).catch(() => null);
  setReachable(Boolean(response) && response.status < 500);
  if (response?.status === 403) location.reload();
  const frame = await response?.json().catch(() => null);
  if (frame?.parts) show(frame);
}

onFrame(show);
on("live:poll", poll);
on("live:beat", ({ detail }) => detail.revision > Number(match.dataset.revision) && poll());
connect(match.dataset.socket);
