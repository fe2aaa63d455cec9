// Space throws, the arrows go through the moves, and M mutes. Keys that a focused control needs stay its own.
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isTyping = target.closest("input:not([type=range]), select, textarea, .ask");
  if (isTyping || document.querySelector(".looking-back") || event.ctrlKey || event.metaKey || event.altKey) return;
  const moves = [...document.querySelectorAll(".bank > div > button")];
  const thrower = document.getElementById("throw");
  if (key === " " && thrower && !target.closest("button, summary, #log")) {
    event.preventDefault();
    if (!event.repeat) thrower.click();
  } else if (key in STEPS && moves.length && target.matches("body, #prompt, #controls *")) {
    event.preventDefault();
    const now = moves.indexOf(target);
    const next = now < 0 ? Math.min(STEPS[key], 0) : now + STEPS[key];
    moves[(next + moves.length) % moves.length].focus();
  } else if (key.toLowerCase() === "m" && target.closest("#match")) {
    document.getElementById("mute").click();
  }
});
