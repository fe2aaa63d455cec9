// Checks a finished match's dice, here in the browser. docs/records.md gives the method.
// Browsers offer their own SHA-256 only over HTTPS, and a home network has none.
/* global sha256 */

// `draws` has the action for each of the equally likely ways in which the dice can fall.
const { draws, periods, first, names, unchecked } = JSON.parse(document.getElementById("evidence").textContent);
const findings = document.getElementById("own-check");
const keyOf = (seed) => (seed.trim().match(/../g) ?? []).map((pair) => parseInt(pair, 16));
const numberFor = (seed, text) => BigInt(`0x${sha256.hmac(keyOf(seed), text)}`);
const element = (name, className, textContent) =>
  Object.assign(document.createElement(name), { className, textContent });

function showFinding(check, holds, subject) {
  const verdict = holds === undefined ? "Unknown" : holds ? "Holds" : "Fails";
  findings.append(
    element(
      "p",
      `finding ${verdict.toLowerCase()}`,
      findings.dataset[check + verdict].replace(/\{\w+\}/, () => subject),
    ),
  );
}

function remembered() {
  try {
    return JSON.parse(localStorage.getItem(`dice:${findings.dataset.id}`));
  } catch {
    return null;
  }
}

function wrongThrows({ seed, salts, throws }) {
  const counting = salts.map(() => "");
  return throws.filter(([number, seat, recorded], count) => {
    counting[seat] = salts[seat];
    const fall = numberFor(seed, [count, ...counting].join(":")) % BigInt(draws.length);
    const drawn = draws[Number(fall)];
    const row = document.getElementById("throws").appendChild(element("tr", drawn === recorded ? "" : "fails", ""));
    row.append(...[number + 1, names[seat], recorded, drawn].map((text) => element("td", "", text)));
    return drawn !== recorded;
  });
}

// A restore can take back the throw that a salt came with.
function checkSalts(period, sent) {
  const counts = ([seat]) => period === periods[periods.length - 1] || period.throws.some(([, by]) => by === +seat);
  for (const [seat, salt] of Object.entries(sent).filter(counts))
    showFinding("salt", period.salts[seat] === salt, names[seat]);
}

// A record with throws that cannot be checked gets no mark of approval.
const [opening, ...later] = periods;
const count = periods.flatMap(({ throws }) => throws).length;
const approval = count && !unchecked ? true : undefined;
const isSealed = ({ seed, commitment }) => sha256(keyOf(seed)) === commitment.trim().toLowerCase();
showFinding("seal", periods.every(isSealed) && approval);
if (first !== null && numberFor(opening.seed, "first") % BigInt(names.length) !== BigInt(first))
  showFinding("first", false);

const wrong = periods.flatMap(wrongThrows);
showFinding("throws", !wrong.length && approval, wrong.length ? wrong[0][0] + 1 : count);

const memory = remembered();
showFinding("memory", memory ? memory.commitment === opening.commitment : undefined);
checkSalts(opening, memory?.salts ?? {});
for (const period of later) {
  const sent = memory?.later?.[period.commitment];
  showFinding("later", sent && true, period.begins + 1);
  checkSalts(period, sent ?? {});
}
if (Object.keys(memory?.later ?? {}).some((seen) => !later.some(({ commitment }) => commitment === seen)))
  showFinding("later", false);
