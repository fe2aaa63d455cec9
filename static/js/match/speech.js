// Reads the server's sentences aloud. The browser is given one line at a time, so that a stale line can be dropped.
import { refreshCsrfToken, renewOnceToken } from "../site/forms.js";
import { findVoice, seekVoice, stopSeeking } from "../site/voice.js";

/** How long a line may go on after a newer throw has landed. A few words end by themselves in that time. */
const GRACE = 900;
/** How long a line may wait, unless it is the newest. */
const LONGEST_WAIT = 4000;
const VISITOR_KEY = "read-aloud";
const button = document.getElementById("read-aloud");
const form = document.getElementById("keep-read-aloud");
const isOn = () => button.getAttribute("aria-pressed") === "true";
let waiting = [];
let current = null;
/** Whether the browser has let a line start. iOS ignores speech, with no error, until some is asked for in a tap. */
let isHeard = false;
let presentLines = () => [];

/** Whether speech works, so that a live region would say the same thing twice. */
export const isReadingAloud = () => isOn() && isHeard && Boolean(findVoice());
export const isSpeaking = () => isHeard && current !== null;

function speakNext() {
  clearTimeout(current?.timer);
  current = null;
  while (waiting.length > 1 && Date.now() - waiting[0].at > LONGEST_WAIT) waiting.shift();
  const [line, voice] = [waiting.shift(), findVoice()];
  if (!line || !voice) return void document.dispatchEvent(new Event("speech:still"));
  const utterance = Object.assign(new SpeechSynthesisUtterance(line.text), { voice, lang: voice.lang });
  // The reference also keeps the utterance from being collected, which would lose its events.
  current = { ...line, utterance };
  utterance.onstart = () => (isHeard = true);
  utterance.onend = utterance.onerror = ({ error }) => {
    if (current?.utterance !== utterance) return;
    if (error) isHeard = false;
    speakNext();
  };
  // Some engines never report the end.
  cutAfter(3000 + 150 * line.text.length);
  speechSynthesis.speak(utterance);
}

function cut() {
  if (!current) return;
  clearTimeout(current.timer);
  current = null;
  speechSynthesis.cancel();
  speakNext();
}

function cutAfter(milliseconds) {
  const cutAt = Date.now() + milliseconds;
  if (current.cutAt <= cutAt) return;
  clearTimeout(current.timer);
  Object.assign(current, { cutAt, timer: setTimeout(cut, milliseconds) });
}

function hush() {
  waiting = [];
  cut();
}

/** Says what happened. A line that `isPassing` is true only until the next one, which replaces it if it still waits. */
export function say(text, options = {}) {
  if (!text || !isOn() || !findVoice()) return;
  waiting = [...waiting.filter((line) => !line.isPassing), { text, at: Date.now(), ...options }];
  if (!current) speakNext();
}

/** Drops all that is still unsaid, because the match has moved on. */
export function dropStale() {
  waiting = [];
  if (current && !current.isFromTap) cutAfter(GRACE);
}

/** Says a beat's line. A throw makes all that came before it stale. */
export function sayBeat(text, isThrow) {
  if (isThrow) dropStale();
  say(text);
}

function sayPresent(options) {
  hush();
  say(presentLines().filter(Boolean).join("\n"), options);
}

function onTap({ isTrusted, target }) {
  // One tap is both a touchend and a click.
  const isAsked = current?.isFromTap && Date.now() - current.at < GRACE;
  if (!isTrusted || !isOn() || isHeard || isAsked || target === button) return;
  // The tap may be a throw, which must not cut short the words that had to wait for it.
  if (findVoice()) sayPresent({ isFromTap: true });
  else allowLaterSpeech();
}

function allowLaterSpeech() {
  window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
}

/** Reads the choice of a visitor with no account, after setting it if one is given. It lasts as long as the tab. */
function visitorsChoice(choice) {
  try {
    if (choice !== undefined) sessionStorage.setItem(VISITOR_KEY, choice);
    return sessionStorage.getItem(VISITOR_KEY) === "true";
  } catch {
    return false;
  }
}

function keep() {
  if (!form) return void visitorsChoice(isOn());
  refreshCsrfToken(form);
  renewOnceToken(form);
  form.elements.read_aloud.value = isOn();
  const headers = { Accept: "application/json" };
  fetch(form.action, { method: "POST", body: new FormData(form), headers, keepalive: true }).catch(() => {});
}

function onSwitch() {
  button.setAttribute("aria-pressed", !isOn());
  keep();
  hush();
  if (!isOn()) return stopSeeking();
  if (!findVoice()) allowLaterSpeech();
  seekVoice(sayPresent);
}

/** Starts, if the switch is on. `lines` returns what to begin with: whose turn it is, or the step of a lesson. */
export function startReading(lines) {
  presentLines = lines;
  // A visitor who goes on from a lesson to a match has become a guest, and their choice moves to that account.
  if (visitorsChoice() && (!form || "isGuest" in form.dataset)) {
    button.setAttribute("aria-pressed", true);
    keep();
  }
  if (form && visitorsChoice()) visitorsChoice(false);
  button.addEventListener("click", onSwitch);
  for (const type of ["touchend", "click", "keydown"]) addEventListener(type, onTap, { capture: true });
  addEventListener("pagehide", hush);
  if (isOn()) seekVoice(sayPresent);
}
