// The trail of each seat's last turn, and a mark where a coin was killed. They are drawn from the server's beats.
import { coordinates, shape } from "./stage.js";

export const THROWS = ["dice", "shells", "brass"];
const layer = document.getElementById("trails");
let thrower = null;

function clear(seat) {
  for (const mark of layer.querySelectorAll(`[data-by="${seat}"]`)) mark.remove();
}

function mark(name, attributes) {
  layer.append(shape(name, { ...attributes, "data-by": thrower }));
}

export function leaveTrail([kind, seat, path]) {
  const points = path.filter((square) => square >= 0).map((square) => coordinates[square]);
  if (kind === "dice" || kind === "reverse" || (THROWS.includes(kind) && seat !== thrower)) clear(seat);
  if (THROWS.includes(kind) || (kind === "walk" && seat !== thrower)) thrower = seat;
  if (kind === "walk") {
    mark("polyline", { class: `seat-${seat}`, points: points.join(" ") });
    mark("circle", { class: `seat-${seat}`, cx: points[0][0], cy: points[0][1], r: 13 });
  }
  if (kind === "kill") {
    const burst = "M0-58l11 27 30-10-10 30 27 11-27 11 10 30-30-10-11 27-11-27-30 10 10-30-27-11 27-11-10-30 30 10z";
    mark("path", { class: `kill seat-${seat}`, d: burst, transform: `translate(${points[0]})` });
  }
}

export function clearTrails() {
  layer.replaceChildren();
  thrower = null;
}

JSON.parse(document.getElementById("recent").textContent).forEach(leaveTrail);
