// Handles taps on the board. It knows no rules: a tap on a coin or a target presses one of the form's buttons.
import { finish } from "./animation.js";
import { caption, coordinates, shape, stage } from "./stage.js";

const tips = JSON.parse(document.getElementById("tips").textContent);
const marks = document.getElementById("marks");
const targets = document.getElementById("targets");
const controls = document.getElementById("controls");
const landings = new WeakMap();
let chosen = null;

const pathOf = (button) => button.dataset.path.split(" ");
const movesFrom = (square) =>
  [...controls.querySelectorAll("[data-path]")].filter((button) => !square || pathOf(button)[0] === square);
const coinAt = (event) => event.target.closest(".movable");

const lastOf = (items) => items[items.length - 1];
const isOccupied = (square) => stage.querySelector(`.movable[data-at="${square}"]`);
const SIGNS = {
  kills: "M22-40l5 10 11-3-3 11 10 5-10 5 3 11-11-3-5 10-5-10-11 3 3-11-10-5 10-5-3-11 11 3z",
  safe: "M26-46l17 6v12c0 12-8 18-17 22-9-4-17-10-17-22v-12z",
};

/** A double and a single coin can land on one box. Then each target takes one corner of it. */
function target(button, isChoice, all) {
  const path = pathOf(button);
  const isDouble = "double" in button.dataset;
  const sharesItsBox = all.some((other) => other !== button && lastOf(pathOf(other)) === lastOf(path));
  const corner = sharesItsBox ? `translate(${isDouble ? "25 25" : "-25 -25"})scale(.72)` : "";
  const sign = Object.keys(SIGNS).find((kind) => kind in button.dataset);
  const kinds = ["target", sign, button.matches(".risky") && "risky", !isChoice && "glimpse"];
  const landing = shape(
    "g",
    { class: kinds.filter(Boolean).join(" "), transform: `translate(${coordinates[lastOf(path)]})${corner}` },
    shape("rect", { x: -50, y: -50, width: 100, height: 100 }),
    shape("rect", { class: "frame", x: -41, y: -41, width: 82, height: 82, rx: 10 }),
    shape("text", { y: sign ? 31 : 13 }, `+${path.length - 1}`),
    ...(isDouble ? [-27, -11].map((cx) => shape("circle", { class: "ring", cx, cy: -28, r: 11 })) : []),
    ...(sign ? [shape("path", { d: SIGNS[sign] })] : []),
  );
  landings.set(landing, button);
  return landing;
}

/** With one number to play, each target belongs to one coin. So all targets are shown before a coin is tapped. */
function showEveryLanding() {
  const isPlain =
    controls.querySelectorAll(".chip").length === 1 &&
    !document.querySelector(".animating, .looking-back, button.sent");
  const free = [...controls.querySelectorAll("[data-path]")].filter((button) => !isOccupied(lastOf(pathOf(button))));
  targets.replaceChildren(...(isPlain ? free : []).map((button) => target(button, true, free)));
}

function preview(buttons, isChoice = false) {
  const trail = (button) => pathOf(button).map((square) => coordinates[square]);
  marks.replaceChildren(
    ...buttons.map((button) => shape("polyline", { class: "trail", points: trail(button).join(" ") })),
  );
  if (buttons.length) targets.replaceChildren(...buttons.map((button) => target(button, isChoice, buttons)));
  else showEveryLanding();
}

/** While a coin is selected, the prompt says to tap its landing. A lesson keeps its own words. */
function askForLanding(isAsking) {
  const detail = document.querySelector("#match:not(.lesson) #prompt > p > span:last-child");
  if (!detail) return;
  detail.dataset.usual ??= detail.textContent;
  detail.textContent = isAsking ? ` ${stage.dataset.text}` : detail.dataset.usual;
}

export function clearMarks() {
  if (chosen !== null) askForLanding(false);
  chosen = null;
  stage.querySelector(".chosen")?.classList.remove("chosen");
  preview([]);
}

/** Lights the coins that can move next, while the last one is still on its way. */
export function showMovable(seat) {
  for (const button of document.querySelector(".animating:not(.looking-back)") ? movesFrom() : []) {
    stage.querySelector(`.piece[data-seat="${seat}"][data-at="${pathOf(button)[0]}"]`)?.classList.add("movable");
  }
}

function choose(coin) {
  const moves = movesFrom(coin.dataset.at);
  if (moves.length === 1) return moves[0].click();
  chosen = coin.dataset.at;
  coin.classList.add("chosen");
  askForLanding(true);
  preview(moves, true);
}

function explain(element) {
  const lines = element.dataset.tip.split(" ").map((tip) => {
    const [key, thrown] = tip.split(":").reverse();
    return thrown ? `${thrown}: ${tips[key]}` : tips[key];
  });
  caption(lines.join("\n"), 3000 + 1500 * lines.length);
}

stage.addEventListener("click", async ({ clientX, clientY }) => {
  // The coin that the player aimed at may still be moving.
  await finish();
  const touched = document.elementsFromPoint(clientX, clientY).find((each) => stage.contains(each)) ?? stage;
  const [landing, coin, tip] = [".target", ".movable", "[data-tip]"].map((kind) => touched.closest(kind));
  const wasChosen = chosen;
  clearMarks();
  caption("", 0);
  if (landing) landings.get(landing).click();
  else if (coin && coin.dataset.at !== wasChosen) choose(coin);
  else if (tip) explain(tip);
});

const previewOnHover = (buttons) => chosen === null && preview(buttons);
stage.addEventListener("pointerover", (event) => {
  if (!event.target.closest(".target")) previewOnHover(coinAt(event) ? movesFrom(coinAt(event).dataset.at) : []);
});
stage.addEventListener("pointerleave", () => previewOnHover([]));
for (const type of ["pointerover", "focusin"]) {
  controls.addEventListener(type, ({ target }) => previewOnHover(target.matches("[data-path]") ? [target] : []));
}
for (const type of ["pointerout", "focusout"]) controls.addEventListener(type, () => previewOnHover([]));
addEventListener("keydown", ({ key }) => key === "Escape" && clearMarks());
for (const type of ["match:still", "match:stepped"]) document.addEventListener(type, () => previewOnHover([]));
previewOnHover([]);
