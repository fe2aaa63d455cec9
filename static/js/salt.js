// This browser's share in the dice. It remembers the commitment that it first saw and the salts that it sent,
// to hold the finished record against them.
const { id, commitment } = document.getElementById("match").dataset;
const key = `dice:${id}`;
let memory = { commitment, salts: {} };

function recall() {
  try {
    memory = JSON.parse(localStorage.getItem(key)) ?? memory;
  } catch {
    // Storage is switched off. The salt still counts, but cannot be checked later.
  }
}

function remember() {
  try {
    localStorage.setItem(key, JSON.stringify(memory));
  } catch {
    // As above.
  }
}

export function saltFor(seat) {
  recall();
  const bytes = () => [...crypto.getRandomValues(new Uint8Array(16))];
  memory.salts[seat] ??= bytes()
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
  remember();
  return memory.salts[seat];
}

// A commitment first seen beside its seed proves nothing.
recall();
if (!document.querySelector(".after")) remember();
