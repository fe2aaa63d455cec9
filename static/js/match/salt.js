// Makes this browser's salts for the dice. It stores them with the commitments that it saw, so that pages/dice-check.js
// can compare them with the finished record. Each restore from a backup brings a new commitment, and new salts.
const { id, commitment, laterCommitment } = document.getElementById("match").dataset;
const key = `dice:${id}`;
let stored = { commitment, salts: {} };
let later = laterCommitment;

/** Calls `change` with the salts of the latest period, stores them, and returns its result. */
function updateStored(change = () => {}) {
  try {
    stored = JSON.parse(localStorage.getItem(key)) ?? stored;
  } catch {
    // Storage is switched off. The salt still counts, but cannot be checked later.
  }
  const result = change(later ? ((stored.later ??= {})[later] ??= {}) : stored.salts);
  try {
    localStorage.setItem(key, JSON.stringify(stored));
  } catch {
    // As above.
  }
  return result;
}

const newSalt = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export const saltFor = (seat) => updateStored((salts) => (salts[seat] ??= newSalt()));

// A commitment that is first seen after the match has ended proves nothing, because the seed is public by then.
const storeCommitment = () => document.querySelector(".after") || updateStored();
storeCommitment();
document.addEventListener("match:shown", ({ detail }) => {
  if (!detail.commitment || detail.commitment === later) return;
  later = detail.commitment;
  storeCommitment();
});
