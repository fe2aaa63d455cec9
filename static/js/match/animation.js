// Animates moves. A job holds the server's beats (animation steps), `tell` to show its text, and `land` to show the
// server's drawing of the board. `land` always runs last, so an animation cannot leave the board wrong.
// A job with `say` has its beats read aloud.
import { fill, invalidate } from "./parts.js";
import { pace } from "./preferences.js";
import { sound } from "./sound.js";
import { caption, coordinates, shape, stage } from "./stage.js";
import { leaveTrail, THROWS } from "./trails.js";
import { throwPetals } from "./turn-alerts.js";

const LONGEST_JOB = 3200;
const match = document.getElementById("match");
const jobs = [];
const running = new Set();
let playing = Promise.resolve();
let timeScale = 1;

async function animate(element, frames, milliseconds, options = {}) {
  if (!timeScale || !element) return;
  const animation = element.animate(frames, { duration: milliseconds * timeScale, easing: "ease-in-out", ...options });
  // Otherwise it would wait for the next frame to begin.
  animation.startTime = document.timeline.currentTime;
  running.add(animation);
  await animation.finished.catch(() => {});
  running.delete(animation);
}

const pause = (milliseconds) => animate(stage, [], milliseconds);
const at = ([x, y], scale = 1) => ({ transform: `translate(${x}px, ${y}px) scale(${scale})` });
const layer = () => stage.querySelector("#pieces svg");
const find = (seat, square) =>
  layer().querySelector(`[data-seat="${seat}"]:is([data-at="${square}"], :not([data-at]))`);

/** Returns the piece that moves from a square, drawn above the others. From a stack, it takes one coin. */
function lift(seat, square, coins) {
  invalidate("pieces");
  for (const glowing of layer().querySelectorAll(".movable")) glowing.classList.remove("movable");
  const stack = find(seat, square);
  const count = stack?.querySelector("text");
  const leavesItsDouble = coins !== 2 && stack?.matches(".double");
  if (stack && !count && square >= 0 && !leavesItsDouble) return layer().appendChild(stack);
  if (leavesItsDouble) {
    stack.classList.remove("double");
    stack.replaceChildren(shape("use", { href: `#pawn-${seat}` }));
  } else if (count?.textContent > 2) count.textContent -= 1;
  else if (count) count.remove();
  else stack?.lastElementChild?.remove();
  const coin = shape(
    "g",
    { class: "piece", "data-seat": seat, "data-at": square },
    shape("use", { href: `#pawn-${seat}` }),
  );
  return layer().appendChild(coin);
}

async function travel([, seat, path, , , coins], milliseconds, rise, noise) {
  const piece = lift(seat, path[0], coins);
  for (let step = 1; step < path.length; step++) {
    const [from, to] = [coordinates[path[step - 1]], coordinates[path[step]]];
    const top = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 - rise];
    piece.setAttribute("transform", `translate(${to})`);
    await animate(piece, [at(from), at(top, 1 + rise / 120), at(to)], milliseconds);
    if (timeScale) sound(noise, step);
  }
  if (piece.dataset.at) piece.dataset.at = path[path.length - 1];
}

async function tumble(job, noise) {
  document.getElementById("tray").classList.remove("shaking");
  fill("tray", job.thrown);
  sound(noise);
  const thrown = [...document.querySelectorAll("#tray use")].map((die, index) => {
    const spin = (index % 2 ? 1 : -1) * (300 + 70 * index);
    const frames = [
      { transform: `translate(-24px, -16px) rotate(${spin}deg) scale(.5, 1.1)` },
      { transform: `translate(3px, -7px) rotate(${spin / 6}deg) scale(1.15, .6)`, offset: 0.55 },
      { transform: "none" },
    ];
    return animate(die, frames, 400 + 25 * index, { easing: "ease-out" });
  });
  await Promise.all([
    ...thrown,
    animate(document.querySelector("#tray b"), { opacity: [0, 0, 0, 0, 0, 0, 0, 1] }, 560),
  ]);
}

const BEATS = {
  dice: (job) => tumble(job, "dice"),
  shells: (job) => tumble(job, "shells"),
  brass: (job) => tumble(job, "brass"),
  walk: (job, beat) => travel(beat, beat[2].length > 8 ? 95 : 135, 22, "step"),
  enter: (job, beat) => travel(beat, 150, 20, "step"),
  fly: (job, beat) => travel(beat, 560, 70, "fly"),
  rewind: (job, beat) => travel(beat, 420 / beat[2].length, 0, "tick"),
  async kill(job, beat) {
    sound("kill");
    await travel(beat, 560, 90, "tick");
  },
  async pulse(job, [, seat]) {
    sound("thud");
    await animate(find(seat)?.firstElementChild, { scale: [1, 1.6, 0.9, 1.3, 1] }, 560);
  },
  async gate(job, [, seat]) {
    sound("chime");
    const gate = layer().querySelector(`[data-gate="${seat}"]`);
    const lock = gate?.querySelector(".lock");
    await animate(lock, { scale: [1, 2.4, 2.6], rotate: ["0deg", "-14deg", "25deg"], opacity: [1, 1, 0] }, 650);
    lock?.remove();
    const doors = gate?.firstElementChild;
    doors?.setAttribute("href", doors.getAttribute("href").replace("#shut", "#open"));
    await animate(doors, { scale: [1, 1.7, 1] }, 450);
  },
  async chime() {
    sound("chime");
    await pause(450);
  },
  async reverse() {
    sound("reverse");
    stage.classList.add("rewinding");
    await pause(650);
  },
  async finish() {
    sound("won");
    if (timeScale) throwPetals();
    await pause(900);
  },
  note: () => pause(350),
  undo: () => sound("reverse"),
};

const isThrow = ([kind]) => THROWS.includes(kind);

/** Shows a job's text, once. It is called after the throw has landed, so that it does not give the result away. */
function tell(job) {
  const words = job.tell;
  job.tell = null;
  words?.();
}

async function play(job) {
  const length = job.beats.reduce((sum, [, , path, words]) => sum + 250 + path.length * 110 + (words ? 300 : 0), 0);
  const lastThrow = job.beats.filter(isThrow).pop();
  if (!lastThrow) tell(job);
  for (const beat of job.beats) {
    const [kind, , , words, speech] = beat;
    // The more jobs are waiting, the faster each one plays.
    const hurry = Math.min(1, LONGEST_JOB / length) / jobs.length;
    timeScale = job.isHurried || document.hidden || jobs.length > 4 ? 0 : pace() * hurry;
    if (words) caption(words, { reverse: 3500, finish: 3500, undo: 2200 }[kind] ?? 1400);
    if (!isThrow(beat)) job.say?.(speech, false);
    if (words && kind === "walk") {
      sound("honk");
      await pause(330);
    }
    await BEATS[kind]?.(job, beat);
    if (isThrow(beat)) job.say?.(speech, true);
    leaveTrail(beat);
    if (beat === lastThrow) tell(job);
  }
}

/** Sends an animation's error to the console, without stopping the board from being drawn. */
const throwLater = (error) => void Promise.reject(error);

async function playAll() {
  while (jobs.length) {
    const [job] = jobs;
    if (job.beats.length) await play(job).catch(throwLater);
    tell(job);
    stage.classList.remove("rewinding");
    fill("tray", job.thrown);
    jobs.shift();
    match.classList.toggle("animating", jobs.length > 0);
    job.land();
  }
  document.dispatchEvent(new Event("match:still"));
}

/** Queues a job. Returns a promise that resolves when the queue is empty. */
export function enqueue(job) {
  match.classList.add("animating");
  if (!job.beats.some(isThrow) && !jobs.some((earlier) => earlier.tell)) tell(job);
  if (jobs.push(job) === 1) playing = playAll();
  return playing;
}

/** Skips to the end of all queued animations. */
export function finish() {
  for (const job of jobs) job.isHurried = true;
  timeScale = 0;
  for (const animation of running) animation.finish();
  return playing;
}

document.addEventListener("visibilitychange", finish);
