// Touching the board. It knows no rules: a coin or a landing is a shortcut to one of the form's buttons.
import { finish } from "./animation.js";
import { caption, places, shape, stage } from "./stage.js";

const tips = JSON.parse(document.getElementById("tips").textContent);
const marks = document.getElementById("marks");
const targets = document.getElementById("targets");
const controls = document.getElementById("controls");
const landings = new WeakMap();
let chosen = null;

const pathOf = (button) => button.dataset.path.split(" ");
const movesFrom = (place) =>
  [...controls.querySelectorAll("[data-path]")].filter((button) => pathOf(button)[0] === place);
const coinAt = (event) => event.target.closest(".movable");

function preview(buttons, isChoice = false) {
  marks.replaceChildren();
  targets.replaceChildren();
  for (const button of buttons) {
    const points = pathOf(button).map((place) => places[place]);
    const kinds = [
      "target",
      "kills" in button.dataset && "kills",
      button.matches(".risky") && "risky",
      !isChoice && "glimpse",
    ];
    const target = shape(
      "g",
      { class: kinds.filter(Boolean).join(" "), transform: `translate(${points[points.length - 1]})` },
      shape("rect", { x: -50, y: -50, width: 100, height: 100 }),
      shape("circle", { r: 42 }),
      shape("text", { y: 14 }, points.length - 1),
    );
    landings.set(target, button);
    marks.append(shape("polyline", { class: "trail", points: points.join(" ") }));
    targets.append(target);
  }
}

export function clearMarks() {
  chosen = null;
  stage.querySelector(".chosen")?.classList.remove("chosen");
  preview([]);
}

function choose(coin) {
  const moves = movesFrom(coin.dataset.at);
  if (moves.length === 1) return moves[0].click();
  chosen = coin.dataset.at;
  coin.classList.add("chosen");
  preview(moves, true);
}

function explain(element) {
  const lines = element.dataset.tip.split(" ").map((tip) => {
    const [key, thrown] = tip.split(":").reverse();
    return thrown ? `${thrown}: ${tips[key]}` : tips[key];
  });
  const [board, touched] = [stage, element].map((each) => each.getBoundingClientRect());
  const y =
    ((touched.top + touched.height / 2 - board.top) / board.height) * stage.firstElementChild.viewBox.baseVal.height;
  caption(lines.join("\n"), 3000 + 1500 * lines.length, y);
}

stage.addEventListener("click", async ({ clientX, clientY }) => {
  // The coin that was meant may still be on its way.
  await finish();
  const touched = document.elementFromPoint(clientX, clientY) ?? stage;
  const [landing, coin, tip] = [".target", ".movable", "[data-tip]"].map((kind) => touched.closest(kind));
  const wasChosen = chosen;
  clearMarks();
  caption("", 0);
  if (landing) landings.get(landing).click();
  else if (coin && coin.dataset.at !== wasChosen) choose(coin);
  else if (tip) explain(tip);
});

const glimpse = (buttons) => chosen === null && preview(buttons);
stage.addEventListener("pointerover", (event) => glimpse(coinAt(event) ? movesFrom(coinAt(event).dataset.at) : []));
stage.addEventListener("pointerleave", () => glimpse([]));
for (const type of ["pointerover", "focusin"]) {
  controls.addEventListener(type, ({ target }) => glimpse(target.matches("[data-path]") ? [target] : []));
}
for (const type of ["pointerout", "focusout"]) controls.addEventListener(type, () => glimpse([]));
addEventListener("keydown", ({ key }) => key === "Escape" && clearMarks());
