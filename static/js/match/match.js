// The page of a live match. It sends the player's choices, and shows the frames that the server sends back.
import { enqueue, finish } from "./animation.js";
import { closeDialog } from "./confirm.js";
import { drop, send } from "../site/connection.js";
import { buttonOf, refreshCsrfToken } from "../site/forms.js";
import { clearMarks } from "./board-taps.js";
import { playForMe } from "./auto-play.js";
import { fill } from "./parts.js";
import { follow, isLookingBack } from "./replay.js";
import { saltFor } from "./salt.js";
import { dropStale, isReadingAloud, say, sayBeat, startReading } from "./speech.js";
import { celebrate, showWhoseTurn } from "./turn-alerts.js";
import { toast } from "../site/toast.js";
import { clearTrails } from "./trails.js";
import "./advice.js";
import "./clock.js";
import "./keys.js";
import "../site/picture.js";

const REPLY_TIMEOUT = 3000;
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

/** Shows a frame's text and controls. `before` is the version that was shown until now. */
function tell(frame, before) {
  const isNews = frame.version !== before;
  if (isNews || ["stand in", "come back", "claim"].includes(pending?.fields.command)) clearPending();
  form.elements.version.value = frame.version;
  form.elements.seat.value = frame.seat ?? "";
  const focused = form.contains(document.activeElement) ? document.activeElement : null;
  for (const id of ["prompt", "controls", "leaving"]) fill(id, frame.parts[id]);
  prompt.lang = document.getElementById("controls").lang = frame.language ?? document.documentElement.lang;
  match.dataset.headline = frame.speech.headline;
  if (focused && !focused.isConnected) (document.getElementById(focused.id) ?? prompt).focus({ preventScroll: true });
  showLog(frame);
  if (isNews) {
    clearMarks();
    document.getElementById("claim")?.remove();
    const lines = [...log.children].slice(0, Math.min(Math.max(frame.version - before, 0), 8)).reverse();
    if (!isReadingAloud()) announce([...lines, prompt].map((line) => line.textContent.trim()));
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
  if (isNews && frame.version === Number(match.dataset.version)) celebrate();
}

/** Says whose turn has begun. Someone who did not follow the moves hears only that. */
function sayTurn({ speech }, hasFollowed) {
  if (!hasFollowed) dropStale();
  say(hasFollowed ? speech.after : speech.headline, { isPassing: true });
}

function show(frame, isCatchingUp = false) {
  const [revision, version] = [Number(match.dataset.revision), Number(match.dataset.version)];
  if (frame.revision <= revision && !frame.first) return;
  if (frame.since > version) return poll();
  const isNews = frame.version !== version;
  // The server has the choice. It stays pending only until its throw has landed.
  if (isNews && pending) markAnswered();
  // Any change other than one new move may be a change of players, so the notices are fetched again.
  const notices = document.getElementById("notices");
  const isOnlyAMove = isNews && frame.revision === revision + 1 && !notices.querySelector(".notice");
  if (frame.revision !== revision && !isOnlyAMove && !notices.querySelector("input:focus"))
    htmx.trigger(notices, "changed-match");
  Object.assign(match.dataset, { revision: frame.revision, version: frame.version, unsalted: frame.unsalted.join("") });
  follow();
  const isShown = !isLookingBack();
  if (isShown && isNews && frame.since !== version) clearTrails();
  const isFollowed = isShown && !isCatchingUp && frame.since === version;
  enqueue({
    say: (...line) => isFollowed && !isLookingBack() && sayBeat(...line),
    beats: isShown && frame.since === version ? frame.beats : [],
    thrown: isShown ? frame.parts.tray : undefined,
    tell: () => tell(frame, version),
    land() {
      for (const id of isShown ? ["players", "pieces"] : []) fill(id, frame.parts[id]);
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
  document.dispatchEvent(new CustomEvent("match:answered", { detail: Number(xhr.getResponseHeader("Site-Time")) }));
  return xhr.getResponseHeader("Content-Type") === "application/json" ? JSON.parse(xhr.responseText) : null;
}

poller.addEventListener("htmx:configRequest", ({ detail }) => {
  const { version, revision } = match.dataset;
  Object.assign(detail.parameters, { since: version, revision }, document.hidden && { hidden: "" });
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
  clearPending();
});

form.addEventListener("submit", (event) => {
  const button = buttonOf(event);
  if (!button?.name || button.hasAttribute("formaction")) return;
  event.preventDefault();
  if (pending) return;
  const isAuto = "auto" in button.dataset;
  const { seat, version } = form.elements;
  // A later frame has arrived, but its controls are not shown until a throw has landed.
  if (version.value !== match.dataset.version && button.name === "action" && button.value !== "resign") return finish();
  if (!isAuto) finish();
  const isFirstThrow = button.id === "throw" && match.dataset.unsalted.includes(seat.value);
  const salt = isFirstThrow ? saltFor(seat.value) : "";
  const fields = { seat: seat.value, version: match.dataset.version, salt, [button.name]: button.value };
  pending = { fields: isAuto ? { ...fields, auto: "1" } : fields };
  delete button.dataset.auto;
  button.classList.add("sent");
  closeDialog();
  tray.classList.toggle("shaking", button.id === "throw" && button.name === "action");
  if (send({ type: "play", ...pending.fields })) pending.timer = setTimeout(drop, REPLY_TIMEOUT);
  else post(false);
});

tray.addEventListener("click", () => document.querySelector("#throw[name=action]")?.click());
on("live:match", ({ detail }) => show(detail, Boolean(detail.first)));
on("live:poll", poll);
on("match:stepped", playForMe);
on("live:refused", clearPending);
on("live:lost", () => pending && !pending.isPosted && post(true));
on("live:beat", ({ detail }) => detail.revision > Number(match.dataset.revision) && poll());
on("live:hello", () => document.hidden && send({ type: "looking", visible: false }));
on("visibilitychange", () => send({ type: "looking", visible: !document.hidden }));
showWhoseTurn();
startReading(() => [match.dataset.headline]);
playForMe();
