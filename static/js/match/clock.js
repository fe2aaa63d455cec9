// Counts down to the server's deadline by the server's time, so that this device's clock does not matter.
const clock = document.getElementById("clock");
let deadline = Number(clock.dataset.deadline);
/** The seconds on the clock, in a pause. */
let stopped = clock.dataset.stopped ? Number(clock.dataset.stopped) : null;
let serverOffset = 0;

function setNow(now) {
  if (now) serverOffset = now - performance.now() / 1000;
}

function inWords(seconds) {
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
  if (days) return clock.dataset.days.replace("{days}", days).replace("{hours}", hours);
  if (hours) return clock.dataset.hours.replace("{hours}", hours).replace("{minutes}", minutes);
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

const secondsTo = (time) => Math.max(0, Math.ceil(time - serverOffset - performance.now() / 1000));

/** A frame is shared by viewers in all time zones, so the end of a pause is put into words here. */
function showEndOfPause() {
  const end = document.querySelector("[data-until]");
  if (!end) return;
  const day = secondsTo(end.dataset.until) > 7200 ? { dateStyle: "medium" } : {};
  const options = { ...day, timeStyle: "short", timeZone: document.body.dataset.zone };
  end.textContent = new Date(end.dataset.until * 1000).toLocaleString(document.documentElement.lang, options);
}

function tick() {
  const countdown = document.querySelector("[data-countdown]");
  if (countdown) countdown.textContent = Math.max(secondsTo(countdown.dataset.countdown), 1);
  clock.toggleAttribute("hidden", !deadline && stopped === null);
  const left = stopped === null ? secondsTo(deadline) : Math.ceil(stopped);
  if (clock.textContent !== inWords(left)) clock.textContent = inWords(left);
  clock.classList.toggle("short", left <= 10);
}

// Moves the clock next to the player in turn. In a replay another player may be in turn, so it goes by the prompt.
function moveClock() {
  const player = document.querySelector("#match:not(.looking-back) #players .now");
  (player ?? document.querySelector(".say")).append(clock);
}
for (const type of ["part:players", "match:stepped"]) document.addEventListener(type, moveClock);
moveClock();

// A sleeping device stops counting, and the server's clock can jump. So every message with a time resets it.
for (const type of ["live:hello", "live:beat"]) document.addEventListener(type, ({ detail }) => setNow(detail.now));
// A restart moves the deadline, and sends no frame.
document.addEventListener("live:beat", ({ detail }) => (deadline = detail.deadline ?? deadline));
document.addEventListener("match:answered", ({ detail: xhr }) => {
  setNow(Number(xhr.getResponseHeader("Site-Time")));
  deadline = Number(xhr.getResponseHeader("Deadline")) || deadline;
});
document.addEventListener("match:shown", ({ detail }) => {
  [deadline, stopped] = [detail.deadline, detail.stopped ?? null];
  tick();
});
setNow(Number(clock.dataset.now));
document.addEventListener("part:prompt", showEndOfPause);
showEndOfPause();
setInterval(tick, 250);
tick();
