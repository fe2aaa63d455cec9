// Signals the player's turn in the tab's title and icon, and the end of the match with sound and confetti.
import { pace } from "./preferences.js";
import { sound } from "./sound.js";

const icon = document.querySelector("link[rel=icon]");
const [title, plainIcon] = [document.title, icon.href];
const is = (state) => document.querySelector(`#prompt .${state}`) !== null;
let wasMine = is("mine");

export function showWhoseTurn() {
  const isMine = is("mine");
  document.title = isMine ? `● ${document.getElementById("match").dataset.yourTurn} · ${title}` : title;
  const wanted = isMine ? new URL(icon.dataset.turn, location).href : plainIcon;
  if (icon.href !== wanted) icon.href = wanted;
  if (isMine && !wasMine && document.hidden) sound("turn");
  wasMine = isMine;
}

export function celebrate() {
  if (is("over")) sound("over");
  if (!is("won")) return;
  sound("won");
  throwPetals();
}

export function throwPetals() {
  for (let count = 0; pace() && count < 60; count++) {
    const petal = document.body.appendChild(Object.assign(document.createElement("i"), { className: "petal" }));
    const [x, drift] = [Math.random() * 96, Math.random() * 12 - 6];
    const fall = {
      left: [`${x}vw`, `${Math.min(x + drift, 96)}vw`],
      transform: ["none", `translateY(105vh) rotate(${drift * 150}deg)`],
    };
    petal.animate(fall, {
      duration: 1800 + Math.random() * 1500,
      delay: Math.random() * 900,
      easing: "ease-in",
    }).onfinish = () => petal.remove();
  }
}
