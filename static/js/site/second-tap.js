// Small children and old hands tap twice. By the second tap, the first may have put another control under the finger.
// So a small invisible cover lies over each tap for a moment, also on the next page. Taps elsewhere work at once.
const LASTS = 900;
const CONTROLS = "a, button, summary, label, [type=checkbox], [type=radio], .stage, #tray";
/** Controls that are meant to be pressed again and again. */
const REPEATABLE = "[data-repeatable]";
const LARGE = "#throw, #tray";
const TEXT_FIELDS = "input:not([type=checkbox]), textarea, select";

const cover = Object.assign(document.createElement("div"), { id: "tap-cover", hidden: true });
document.body.append(cover);
let timer;

function coverTap({ x, y, size, until }) {
  const left = Math.min(until - Date.now(), LASTS);
  Object.assign(cover.style, { left: `${x}px`, top: `${y}px`, width: `${size}px`, height: `${size}px` });
  cover.hidden = left <= 0;
  clearTimeout(timer);
  timer = setTimeout(() => (cover.hidden = true), left);
}

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function onClick(event) {
  const { target, clientX: x, clientY: y } = event;
  if (target === cover) return swallow(event);
  // A click that comes from a key or a script has a `detail` of 0.
  if (!event.detail || !target.closest(CONTROLS) || target.closest(REPEATABLE)) return;
  const tap = { x, y, size: target.closest(LARGE) ? 80 : 48, until: Date.now() + LASTS };
  coverTap(tap);
  sessionStorage.setItem("last-tap", JSON.stringify(tap));
}

addEventListener("click", onClick, true);
// Pressing the cover must not take the focus away.
cover.addEventListener("mousedown", swallow);
const earlier = JSON.parse(sessionStorage.getItem("last-tap"));
if (earlier) coverTap(earlier);

// A key is not tied to a spot. Its second press is ignored if it would now act for another player, or another control.
let lastKey = {};
function onKey(event) {
  const { key, target } = event;
  const meaning = [document.forms.play?.elements.seat?.value, target.id, target.value, target.href].join();
  const isSecond = key === lastKey.key && Date.now() < lastKey.until && meaning !== lastKey.meaning;
  if (isSecond && [" ", "Enter"].includes(key) && !target.matches(TEXT_FIELDS)) {
    lastKey.isSwallowed = true;
    swallow(event);
  } else {
    lastKey = { key, meaning, until: Date.now() + LASTS };
  }
}

addEventListener("keydown", onKey, true);
// Firefox presses a button when Space comes up, even if its going down was cancelled.
addEventListener("keyup", (event) => lastKey.isSwallowed && swallow(event), true);
