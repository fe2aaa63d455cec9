// Starts a coin along its button's path at the tap, before the server has answered. The server's drawing always wins.
import { enqueue } from "./animation.js";
import { fill } from "./parts.js";
import { clearTrails } from "./trails.js";

let pieces = document.getElementById("pieces").innerHTML;
/** The beat that was started, and that the server has not yet confirmed. */
let started = null;

export const hasHeadStart = () => started !== null;

/** Does nothing for a button that moves no coin. */
export function startMove(button, seat) {
  // The button in a warning stands for the one that opened it.
  const dialog = button.closest(".ask");
  const { dataset } = dialog ? document.querySelector(`[formaction="#${dialog.id}"]`) : button;
  if (!dataset.path) return;
  started = ["walk", Number(seat), dataset.path.split(" ").map(Number), "", "", "double" in dataset ? 2 : 1];
  enqueue({ beats: [started], land() {} });
}

/** Walks the coin back, if its move was not played. */
export function goBack() {
  if (!started) return;
  const [[, seat, path, ...rest], before] = [started, pieces];
  started = null;
  enqueue({
    beats: [["rewind", seat, [...path].reverse(), ...rest]],
    land() {
      clearTrails();
      fill("pieces", before);
    },
  });
}

/** Takes the server's answer. Returns those of its beats that are still to be shown. */
export function settle(beats, drawing) {
  const isConfirmed = started && String(beats[0]?.slice(0, 3)) === String(started.slice(0, 3));
  if (!isConfirmed) goBack();
  [started, pieces] = [null, drawing];
  return isConfirmed ? beats.slice(1) : beats;
}
