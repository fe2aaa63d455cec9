// Keeps the screen from going dark. Browsers allow that only over HTTPS, and end it when the page is hidden.
let isWanted = false;
let lock = null;

async function update() {
  const before = lock;
  lock = null;
  if ("wakeLock" in navigator) {
    if (isWanted && !document.hidden) lock = navigator.wakeLock.request("screen").catch(() => null);
  }
  (await before)?.release();
}

export function stayAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  update();
}

document.addEventListener("visibilitychange", update);
