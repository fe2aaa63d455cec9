// The player's preferences are the fields of the form beside the board. A spectator has the defaults.
import { freshen, markAnew } from "../site/forms.js";

const form = document.getElementById("pace");
const mute = document.getElementById("mute");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const paces = form && JSON.parse(document.getElementById("paces").textContent);

export const wants = (name) => Boolean(form?.elements[name].checked);
export const wantsSound = () => mute?.getAttribute("aria-pressed") === "false";
/** What to multiply an animation's length by. */
export const pace = () => (calm.matches ? 0 : (paces?.[form.elements.speed.value] ?? 1));

form?.addEventListener("change", () => {
  mute.setAttribute("aria-pressed", !wants("sound"));
  document.getElementById("match").toggleAttribute("data-numbered", wants("show_numbers"));
  freshen(form);
  markAnew(form);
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
