// This browser's share in the dice. It remembers the commitments that it saw and the salts that it sent,
// to hold the finished record against them. Each restore from a backup brings a later commitment, and new salts.
const { id, commitment, laterCommitment } = document.getElementById("match").dataset;
const key = `dice:${id}`;
let memory = { commitment, salts: {} };
let later = laterCommitment;

/** Calls `change` with the salts of the latest period, and keeps the result. */
function note(change = () => {}) {
  try {
    memory = JSON.parse(localStorage.getItem(key)) ?? memory;
  } catch {
    // Storage is switched off. The salt still counts, but cannot be checked later.
  }
  const result = change(later ? ((memory.later ??= {})[later] ??= {}) : memory.salts);
  try {
    localStorage.setItem(key, JSON.stringify(memory));
  } catch {
    // As above.
  }
  return result;
}

const newSalt = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export const saltFor = (seat) => note((salts) => (salts[seat] ??= newSalt()));

// A commitment first seen beside its seed proves nothing.
const noteCommitment = () => document.querySelector(".after") || note();
noteCommitment();
document.addEventListener("match:shown", ({ detail }) => {
  if (!detail.commitment || detail.commitment === later) return;
  later = detail.commitment;
  noteCommitment();
});
