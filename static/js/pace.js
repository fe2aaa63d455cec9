// Presses the button for the player, where they have asked for that and there is nothing to decide.
import { pace, wants } from "./preferences.js";

const PAUSE = 350;
let timer;

function choice() {
  // Nobody's match should run on in a tab that they are not looking at.
  if (document.hidden || document.querySelector(".animating, .looking-back, button.sent")) return null;
  const forced = wants("auto_move") && document.querySelector("#controls [data-forced]");
  return forced || (wants("auto_throw") && document.querySelector("#throw[name=action]"));
}

export function playForMe() {
  clearTimeout(timer);
  timer = setTimeout(
    () => {
      const button = choice();
      if (!button) return;
      button.dataset.auto = "";
      button.click();
    },
    PAUSE * Math.max(pace(), 0.3),
  );
}

document.addEventListener("visibilitychange", playForMe);
document.getElementById("pace")?.addEventListener("change", playForMe);
