// Space throws, the arrows go through the moves, Enter plays one, and M mutes. A field that is typed in keeps its keys.
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

const isForUs = ({ target, ctrlKey, metaKey, altKey }) =>
  !(ctrlKey || metaKey || altKey || target.closest("input:not([type=range], [type=checkbox]), select, textarea, .ask"));
const isSpaceToThrow = ({ key, target }) =>
  key === " " && (target.matches(".moves > button") || !target.closest("button, summary, input, #log"));

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!isForUs(event)) return;
  if (key.toLowerCase() === "m") return document.getElementById("mute").click();
  if (document.querySelector(".looking-back, .finished")) return;
  const moves = [...document.querySelectorAll(".moves > button")];
  const thrower = document.getElementById("throw");
  if (isSpaceToThrow(event) && (thrower || moves.length)) {
    event.preventDefault();
    if (!event.repeat) thrower?.click();
  } else if (key in STEPS && moves.length && target.matches("body, #prompt, #controls *")) {
    event.preventDefault();
    const now = moves.indexOf(target);
    const next = now < 0 ? Math.min(STEPS[key], 0) : now + STEPS[key];
    moves[(next + moves.length) % moves.length].focus();
  }
});
// Firefox presses a button as Space comes up, whatever became of its going down.
addEventListener("keyup", (event) => isForUs(event) && isSpaceToThrow(event) && event.preventDefault());
