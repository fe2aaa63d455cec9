// Checks a finished match's dice, here in the browser. docs/records.md gives the method.
// Browsers offer their own SHA-256 only over HTTPS, and a home network has none.
/* global sha256 */

const { commitment, seed, salts, first, names, throws, unchecked } = JSON.parse(
  document.getElementById("evidence").textContent,
);
const findings = document.getElementById("own-check");
const key = (seed.trim().match(/../g) ?? []).map((pair) => parseInt(pair, 16));
const numberFor = (text) => BigInt(`0x${sha256.hmac(key, text)}`);
const element = (name, className, textContent) =>
  Object.assign(document.createElement(name), { className, textContent });

const DRAWS = {
  roll: (x) => `roll ${(x % 36n) / 6n + 1n} ${(x % 6n) + 1n}`,
  throw: (x) => `throw ${(x % 64n).toString(2).replaceAll("0", "").length || 12}`,
};

function report(check, holds, subject) {
  const verdict = holds === undefined ? "Unknown" : holds ? "Holds" : "Fails";
  findings.append(
    element(
      "p",
      `finding ${verdict.toLowerCase()}`,
      findings.dataset[check + verdict].replace("{}", () => subject),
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

// A record with throws that cannot be checked gets no mark of approval.
const approval = throws.length && !unchecked ? true : undefined;
report("seal", sha256(key) === commitment.trim().toLowerCase() && approval);
if (first !== null && numberFor("first") % BigInt(names.length) !== BigInt(first)) report("first", false);

const counting = salts.map(() => "");
const wrong = throws.filter(([number, seat, recorded], count) => {
  counting[seat] = salts[seat];
  const drawn = DRAWS[recorded.split(" ")[0]](numberFor([count, ...counting].join(":")));
  const row = document.getElementById("throws").appendChild(element("tr", drawn === recorded ? "" : "fails", ""));
  row.append(...[number + 1, names[seat], recorded, drawn].map((text) => element("td", "", text)));
  return drawn !== recorded;
});
report("throws", !wrong.length && approval, wrong.length ? wrong[0][0] + 1 : throws.length);

const memory = remembered();
report("memory", memory ? memory.commitment === commitment : undefined);
for (const [seat, salt] of Object.entries(memory?.salts ?? {})) report("salt", salts[seat] === salt, names[seat]);
