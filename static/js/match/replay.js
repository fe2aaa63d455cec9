// Steps through a match. The server draws each position, and each has its own URL.
import { enqueue, finish } from "./animation.js";
import { setReachable } from "../site/connection.js";
import { fill } from "./parts.js";
import { pace } from "./preferences.js";
import { toast } from "../site/toast.js";
import { clearTrails, leaveTrail } from "./trails.js";

const ADDRESS_GAP = 400;
const RETRY = 1500;
const match = document.getElementById("match");
const log = document.getElementById("log");
const slider = document.querySelector("#replay input");
const autoplay = document.getElementById("autoplay");
const counter = document.getElementById("at");
const share = document.getElementById("share-position");
const last = () => Number(match.dataset.version);
let wanted = slider.valueAsNumber;
let shown = wanted;
let loading = null;

export const isLookingBack = () => match.matches(".looking-back");

/** Updates the slider after a new move. A viewer who is at an earlier position stays there. */
export function follow() {
  slider.max = last();
  if (!isLookingBack() && !loading) slider.value = wanted = shown = last();
  // After an undo, the position that is shown may be the last one, or be gone.
  if (isLookingBack() && shown >= last()) {
    shown = last() + 1;
    go(last());
  }
  showNumber();
}

function showNumber() {
  counter.textContent = counter.dataset.text.replace("{at}", shown).replace("{all}", last());
  share.search = `?at=${shown}`;
}

share.addEventListener("click", async (event) => {
  // Over plain HTTP a browser has neither. The link then just puts the position in the address bar.
  if (!navigator.share && !navigator.clipboard) return;
  event.preventDefault();
  if (navigator.share) return navigator.share({ url: share.href }).catch(() => {});
  await navigator.clipboard.writeText(share.href).then(
    () => toast(share.dataset.done),
    () => location.assign(share.href),
  );
});

function highlightLogLine(isPast) {
  log.querySelector(".shown")?.classList.remove("shown");
  const line = isPast && log.querySelector(`[value="${shown}"]`);
  if (line) line.classList.add("shown");
  log.scrollTop = line ? line.offsetTop - log.clientHeight / 3 : isPast ? log.scrollHeight : 0;
}

// Safari throws if the address changes more than 100 times in 30 seconds.
let addressedAt = 0;
let addressing;
function showAddress() {
  clearTimeout(addressing);
  const wait = addressedAt + ADDRESS_GAP - Date.now();
  if (wait > 0) return void (addressing = setTimeout(showAddress, wait));
  addressedAt = Date.now();
  history.replaceState(null, "", match.dataset.address + (isLookingBack() ? `?at=${shown}` : ""));
}

/** Fetches a position. Returns null, after a pause, if the site cannot be reached. */
async function positionAt(version) {
  const options = { headers: { Accept: "application/json" }, signal: AbortSignal.timeout?.(10000) };
  const position = await fetch(`${match.dataset.address}?at=${version}`, options)
    .then((response) => response.json())
    .catch(() => null);
  const isThere = Boolean(position?.parts);
  setReachable(isThere);
  if (!isThere) await new Promise((resume) => setTimeout(resume, RETRY));
  return isThere ? position : null;
}

async function load() {
  while (wanted !== shown) {
    const asked = wanted;
    const position = await positionAt(asked);
    if (!position) continue;
    const { beats, parts } = position;
    const { tray, past, ...board } = parts;
    // If the viewer is returning to a live match, it may have had another move meanwhile.
    if (wanted === asked && match.dataset.toLive) wanted = last();
    await finish();
    const isNext = asked === shown + 1;
    const isPast = asked < last();
    shown = asked;
    // The replay's controls move up to the board, so that both are in sight.
    if (isPast && !isLookingBack()) scrollTo(0, 0);
    if (isPast) document.getElementById("story")?.setAttribute("open", "");
    match.classList.toggle("looking-back", isPast);
    showNumber();
    if (!isNext) clearTrails();
    if (!isNext) beats.forEach(leaveTrail);
    showAddress();
    fill("past", past);
    highlightLogLine(isPast);
    enqueue({
      beats: isNext ? beats : [],
      thrown: tray,
      land: () => Object.entries(board).forEach((part) => fill(...part)),
    });
  }
}

function go(version) {
  slider.value = wanted = Math.max(0, Math.min(version, last()));
  match.dataset.toLive = wanted === last() ? "yes" : "";
  loading ??= load().finally(() => {
    loading = null;
    document.dispatchEvent(new Event("match:stepped"));
  });
  return loading;
}

const isPlaying = () => autoplay.getAttribute("aria-pressed") === "true";
const stop = () => autoplay.setAttribute("aria-pressed", "false");
let run = 0;

autoplay.addEventListener("click", async () => {
  if (isPlaying()) return stop();
  const thisRun = ++run;
  autoplay.setAttribute("aria-pressed", "true");
  if (wanted === last()) await go(0);
  while (isPlaying() && run === thisRun && wanted < last()) {
    await go(wanted + 1);
    await enqueue({ beats: [], land() {} });
    await new Promise((resume) => setTimeout(resume, pace() ? 350 : 700));
  }
  if (run === thisRun) stop();
});

function jump(version) {
  stop();
  go(version);
}

const BUTTONS = { "to-start": () => 0, back: () => wanted - 1, forward: () => wanted + 1, "to-live": last };
match.addEventListener("click", (event) => {
  const link = event.target.closest("#replay a, #to-live, #log a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  jump(BUTTONS[link.id]?.() ?? link.parentElement.value);
  if (link.id === "to-live") slider.focus({ preventScroll: true });
});
slider.addEventListener("input", () => jump(slider.valueAsNumber));

addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const isChoosing = !isLookingBack() && document.querySelector(".moves button") && !event.target.closest("#replay");
  if (!step || isChoosing || event.altKey || event.metaKey || event.target.closest("input, select, textarea, .ask"))
    return;
  jump(wanted + step);
});
highlightLogLine(isLookingBack());
