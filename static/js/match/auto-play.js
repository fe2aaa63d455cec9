// Presses the button for the player, where they have asked for that and there is nothing to decide.
import { pace, wants } from "./preferences.js";

const PAUSE = 350;
const TO_READ_WHY = 1800;
const LOST_TURN = "#throw[name=command]";
const BUTTONS = {
  auto_move: `#controls [data-forced], ${LOST_TURN}`,
  auto_earned: "#throw[data-earned]",
  auto_throw: "#throw[name=action]",
};
let timer;

function choice() {
  // Nobody's match should run on in a tab that they are not looking at.
  if (document.hidden || document.querySelector(".animating, .looking-back, button.sent, .ask.open")) return null;
  const buttons = Object.entries(BUTTONS).map(([name, selector]) => wants(name) && document.querySelector(selector));
  return buttons.find(Boolean);
}

function press() {
  const button = choice();
  if (!button) return;
  button.dataset.auto = "";
  button.click();
}

export function playForMe() {
  clearTimeout(timer);
  timer = setTimeout(press, document.querySelector(LOST_TURN) ? TO_READ_WHY : PAUSE * Math.max(pace(), 0.3));
}

document.addEventListener("visibilitychange", playForMe);
document.getElementById("pace")?.addEventListener("change", playForMe);
