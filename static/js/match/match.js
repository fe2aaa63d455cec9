// The page of a live match. It sends the player's choices, and shows the frames that the server sends back.
import { enqueue, finish } from "./animation.js";
import { closeDialog } from "./confirm.js";
import { drop, send } from "../site/connection.js";
import { buttonOf, refreshCsrfToken } from "../site/forms.js";
import { clearMarks, showMovable } from "./board-taps.js";
import { playForMe } from "./auto-play.js";
import { onFrame, take } from "./frames.js";
import { goBack, hasHeadStart, settle, startMove } from "./head-start.js";
import { fill } from "./parts.js";
import { follow, isLookingBack } from "./replay.js";
import { saltFor } from "./salt.js";
import { dropStale, isReadingAloud, say, sayBeat, startReading } from "./speech.js";
import { celebrate, showWhoseTurn } from "./turn-alerts.js";
import { toast } from "../site/toast.js";
import { clearTrails } from "./trails.js";
import { stayAwake } from "./wake-lock.js";
import "./advice.js";
import "./clock.js";
import "./keys.js";
import "../site/picture.js";

const REPLY_TIMEOUT = 3000;
const AWAKE_AFTER_A_MOVE = 5 * 60 * 1000;
/** These are answered by a frame that has no new action. */
const QUIET_COMMANDS = ["stand in", "come back", "claim", "pause", "resume"];
const match = document.getElementById("match");
const form = document.getElementById("play");
const log = document.getElementById("log");
const tray = document.getElementById("tray");
const prompt = document.getElementById("prompt");
const announcer = document.getElementById("announcer");
const poller = document.getElementById("poll");
const poster = document.getElementById("post");
const on = (type, handler) => document.addEventListener(type, handler);

/** The choice that was sent and is not yet answered. */
let pending = null;

function clearPending() {
  clearTimeout(pending?.timer);
  pending = null;
  for (const button of form.querySelectorAll(".sent")) button.classList.remove("sent");
  tray.classList.remove("shaking");
}

function giveUpPending() {
  clearPending();
  goBack();
}

let sleepTimer;
function stayAwakeAWhile() {
  stayAwake(match.matches("[data-stays-awake]:not(.finished, [data-paused])"));
  clearTimeout(sleepTimer);
  sleepTimer = setTimeout(() => stayAwake(false), AWAKE_AFTER_A_MOVE);
}

function markAnswered() {
  clearTimeout(pending.timer);
  Object.assign(pending, { isPosted: true, isAnswered: true });
}

function announce(lines) {
  announcer.append(Object.assign(document.createElement("p"), { textContent: lines.join(" ") }));
  while (announcer.children.length > 8) announcer.firstChild.remove();
}

function showLog({ since, log: lines }) {
  while (log.firstElementChild?.value > since) log.firstElementChild.remove();
  log.insertAdjacentHTML("afterbegin", lines);
}

/** Shows a frame's text and controls. */
function tell(frame, { isNews, isUndo, actions, changesPause }) {
  if (isNews || QUIET_COMMANDS.includes(pending?.fields.command)) clearPending();
  form.elements.version.value = frame.stamp;
  form.elements.seat.value = frame.seat ?? "";
  const focused = form.contains(document.activeElement) ? document.activeElement : null;
  for (const id of ["prompt", "controls", "leaving"]) fill(id, frame.parts[id]);
  if (document.getElementById("undo")) fill("undo", frame.parts.undo);
  prompt.lang = document.getElementById("controls").lang = frame.language ?? document.documentElement.lang;
  match.dataset.headline = frame.speech.headline;
  if (focused && !focused.isConnected) (document.getElementById(focused.id) ?? prompt).focus({ preventScroll: true });
  showLog(frame);
  if (isNews) {
    clearMarks();
    document.getElementById("claim")?.remove();
    const lines = [...log.children].slice(0, Math.min(Math.max(actions, 0), 8)).reverse();
    const texts = [...lines, prompt].map((line) => line.textContent.trim());
    if (!isReadingAloud()) announce(isUndo ? [frame.undo[0][3], ...texts] : texts);
    showMovable(frame.seat);
  } else if (changesPause) {
    clearMarks();
    announce([prompt.textContent.trim()]);
  }
  if (!isLookingBack()) fill("words", frame.parts.words);
  showWhoseTurn();
  document.dispatchEvent(new CustomEvent("match:shown", { detail: frame }));
}

function land(frame, isNews) {
  const isOver = Boolean(form.querySelector(".after"));
  if (isOver && !match.matches(".finished")) htmx.trigger("#highlights", "ended");
  match.classList.toggle("finished", isOver);
  document.body.classList.toggle("under-way", !isOver);
  if (isNews && frame.stamp === Number(match.dataset.stamp)) celebrate();
  stayAwakeAWhile();
}

/** Says whose turn has begun. Someone who did not follow the moves hears only that. */
function sayTurn({ speech }, hasFollowed) {
  if (!hasFollowed) dropStale();
  say(hasFollowed ? speech.after : speech.headline, { isPassing: true });
}

function show(frame, isCatchingUp = false) {
  const wasPaused = "paused" in match.dataset;
  const change = take(frame, poll);
  if (!change) return;
  const { isNews, isNext, revisions } = change;
  change.changesPause = revisions > 0 && (wasPaused || "stopped" in frame);
  // The server has the choice. It stays pending only until its throw has landed.
  if (isNews && pending) markAnswered();
  // Any change other than one new move may be a change of players, so the notices are fetched again.
  const notices = document.getElementById("notices");
  const isOnlyAMove = isNews && revisions === 1 && !notices.querySelector(".notice");
  if (revisions && !isOnlyAMove && !notices.querySelector("input:focus")) htmx.trigger(notices, "changed-match");
  match.dataset.unsalted = frame.unsalted.join("");
  follow();
  const isShown = !isLookingBack();
  if (isShown && isNews && !isNext) clearTrails();
  const isFollowed = isShown && !isCatchingUp && (isNext || change.isUndo);
  // A coin that has set off stays where it is until its own answer comes.
  const drawn = isShown ? (hasHeadStart() && !isNews ? ["players"] : ["players", "pieces"]) : [];
  const beats = hasHeadStart() && !isNews ? [] : settle(change.beats, frame.parts.pieces);
  enqueue({
    say: (...line) => isFollowed && !isLookingBack() && sayBeat(...line),
    beats: isShown ? beats : [],
    thrown: isShown ? frame.parts.tray : undefined,
    tell: () => tell(frame, change),
    land() {
      for (const id of drawn) fill(id, frame.parts[id]);
      land(frame, isNews);
      if (isNews && (isCatchingUp || frame.speech.after)) sayTurn(frame, isFollowed && !isLookingBack());
    },
  }).then(() => pending || playForMe());
}

// While there is no socket, htmx asks for the same frames: #poll every few seconds, and #post with each choice.
function poll() {
  htmx.trigger(poller, "wanted");
}

function frameIn({ xhr }) {
  document.dispatchEvent(new CustomEvent("match:answered", { detail: xhr }));
  return xhr.getResponseHeader("Content-Type") === "application/json" ? JSON.parse(xhr.responseText) : null;
}

poller.addEventListener("htmx:configRequest", ({ detail }) => {
  const { stamp, revision } = match.dataset;
  Object.assign(detail.parameters, { since: stamp, revision }, document.hidden && { hidden: "" });
});
poller.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.xhr.status === 403) return location.reload();
  const frame = frameIn(detail);
  const first = detail.requestConfig.parameters.revision === match.dataset.revision;
  // The notice that the site cannot be reached is still up when the first answer comes.
  if (frame?.parts) show({ ...frame, first }, Boolean(document.getElementById("connection").textContent));
});

// Safe to repeat: the version makes a second copy of a choice change nothing.
function post(isRepeat) {
  clearTimeout(pending.timer);
  Object.assign(pending, { isPosted: true, isRepeat });
  htmx.trigger(poster, "wanted", { choice: pending });
}

poster.addEventListener("htmx:configRequest", ({ detail }) => {
  refreshCsrfToken(form);
  const { fields } = detail.triggeringEvent.detail.choice;
  Object.assign(detail.parameters, fields, { csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value });
});
poster.addEventListener("htmx:afterRequest", ({ detail }) => {
  const [frame, { choice }] = [frameIn(detail), detail.requestConfig.triggeringEvent.detail];
  if (frame?.refused && !choice.isRepeat) toast(frame.refused);
  if (frame?.parts) show(frame);
  if (pending !== choice || choice.isAnswered) return;
  if (!frame) toast(match.dataset.notSent);
  giveUpPending();
});

form.addEventListener("submit", (event) => {
  const button = buttonOf(event);
  if (!button?.name || button.hasAttribute("formaction")) return;
  event.preventDefault();
  if (pending) return;
  const isAuto = "auto" in button.dataset;
  const { seat, version } = form.elements;
  // A later frame has arrived, but its controls are not shown until a throw has landed.
  if (version.value !== match.dataset.stamp && button.name === "action" && button.value !== "resign") return finish();
  if (!isAuto) finish();
  const isFirstThrow = button.id === "throw" && match.dataset.unsalted.includes(seat.value);
  const salt = isFirstThrow ? saltFor(seat.value) : "";
  const fields = { seat: seat.value, version: match.dataset.stamp, salt, [button.name]: button.value };
  pending = { fields: isAuto ? { ...fields, auto: "1" } : fields };
  delete button.dataset.auto;
  button.classList.add("sent");
  startMove(button, seat.value);
  closeDialog();
  tray.classList.toggle("shaking", button.id === "throw" && button.name === "action");
  if (send({ type: "play", ...pending.fields })) pending.timer = setTimeout(drop, REPLY_TIMEOUT);
  else post(false);
});

tray.addEventListener("click", () => document.querySelector("#throw[name=action]")?.click());
onFrame((frame) => show(frame, Boolean(frame.first)));
on("live:poll", poll);
on("match:stepped", playForMe);
on("live:refused", giveUpPending);
on("live:lost", () => pending && !pending.isPosted && post(true));
on("live:beat", ({ detail }) => detail.revision > Number(match.dataset.revision) && poll());
showWhoseTurn();
stayAwakeAWhile();
startReading(() => [match.dataset.headline]);
playForMe();
