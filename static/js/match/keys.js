// Keyboard shortcuts: Space throws, the arrows select a move, Enter plays it, and M mutes. Text fields are ignored.
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

const isShortcut = ({ target, ctrlKey, metaKey, altKey }) =>
  !(ctrlKey || metaKey || altKey || target.closest("input:not([type=range], [type=checkbox]), select, textarea, .ask"));
const isSpaceToThrow = ({ key, target }) =>
  key === " " && (target.matches(".moves > button") || !target.closest("button, summary, input, #log"));

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!isShortcut(event)) return;
  if (key.toLowerCase() === "m") return document.getElementById("mute").click();
  if (document.querySelector(".looking-back, .finished")) return;
  const moves = [...document.querySelectorAll(".moves > button")];
  const throwButton = document.getElementById("throw");
  if (isSpaceToThrow(event) && (throwButton || moves.length)) {
    event.preventDefault();
    if (!event.repeat) throwButton?.click();
  } else if (key in STEPS && moves.length && target.matches("body, #prompt, #controls *")) {
    event.preventDefault();
    const now = moves.indexOf(target);
    const next = now < 0 ? Math.min(STEPS[key], 0) : now + STEPS[key];
    moves[(next + moves.length) % moves.length].focus();
  }
});
// Firefox presses a button on the keyup of Space, even if the keydown was prevented.
addEventListener("keyup", (event) => isShortcut(event) && isSpaceToThrow(event) && event.preventDefault());
