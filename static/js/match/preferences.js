// The player's preferences are the fields of the form beside the board. A spectator has the defaults.
import { refreshCsrfToken, renewOnceToken } from "../site/forms.js";

const form = document.getElementById("pace");
const mute = document.getElementById("mute");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const paces = form && JSON.parse(document.getElementById("paces").textContent);

// On a shared phone, each of the others plays their turn by their own preferences.
const bySeat = JSON.parse(document.getElementById("seat-preferences")?.textContent ?? "{}");
const ofPlayer = (name) => bySeat[document.forms.play?.elements.seat?.value]?.[name];
const isTicked = (name) => Boolean(form?.elements[name].checked);

export const wants = (name) => ofPlayer(name) ?? isTicked(name);
export const wantsSound = () => mute?.getAttribute("aria-pressed") === "false";
/** Returns the factor for the duration of animations. 0 turns them off. */
export const pace = () => (reducedMotion.matches ? 0 : (paces?.[ofPlayer("speed") ?? form.elements.speed.value] ?? 1));

form?.addEventListener("change", () => {
  mute.setAttribute("aria-pressed", !isTicked("sound"));
  document.getElementById("match").toggleAttribute("data-numbered", isTicked("show_numbers"));
  refreshCsrfToken(form);
  renewOnceToken(form);
  fetch(form.action, {
    method: "POST",
    body: new FormData(form),
    headers: { Accept: "application/json" },
    keepalive: true,
  }).catch(() => {});
});
mute?.addEventListener("click", () =>
  form ? form.elements.sound.click() : mute.setAttribute("aria-pressed", wantsSound()),
);
