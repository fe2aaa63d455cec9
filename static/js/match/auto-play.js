// Presses a button for the player when there is nothing to decide, if their preferences ask for that.
import { pace, wants } from "./preferences.js";
import { isSpeaking } from "./speech.js";

const PAUSE = 350;
const LOST_TURN_PAUSE = 1800;
/** A throw ends the chance to undo, so it waits longer while there is one. */
const UNDO_PAUSE = 2000;
const LOST_TURN = "#throw[name=command]";
const BUTTONS = {
  auto_move: `#controls [data-forced], ${LOST_TURN}`,
  auto_earned: "#throw[data-earned]",
  auto_throw: "#throw[name=action]",
};
let timer;

function buttonToPress() {
  // A match must not play on in a hidden tab.
  if (document.hidden || document.querySelector(".animating, .looking-back, button.sent, .ask.open")) return null;
  if (isSpeaking() || document.querySelector("[data-undone]")) return null;
  const buttons = Object.entries(BUTTONS).map(([name, selector]) => wants(name) && document.querySelector(selector));
  return buttons.find(Boolean);
}

function press() {
  const button = buttonToPress();
  if (!button) return;
  button.dataset.auto = "";
  button.click();
}

export function playForMe() {
  clearTimeout(timer);
  const usual = document.querySelector(LOST_TURN) ? LOST_TURN_PAUSE : PAUSE * Math.max(pace(), 0.3);
  const followsAMove = document.querySelector("[data-can-be-undone] #throw[name=action]");
  timer = setTimeout(press, followsAMove ? UNDO_PAUSE : usual);
}

document.addEventListener("visibilitychange", playForMe);
document.addEventListener("speech:still", playForMe);
document.getElementById("pace")?.addEventListener("change", playForMe);
