// Counts down to the server's deadline by the server's time, so that this device's clock does not matter.
const clock = document.getElementById("clock");
let deadline = Number(clock.dataset.deadline);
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

function tick() {
  clock.hidden = !deadline;
  const left = Math.max(0, Math.ceil(deadline - serverOffset - performance.now() / 1000));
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
document.addEventListener("match:answered", ({ detail }) => setNow(detail));
document.addEventListener("match:shown", ({ detail }) => {
  deadline = detail.deadline;
  tick();
});
setNow(Number(clock.dataset.now));
setInterval(tick, 250);
tick();
