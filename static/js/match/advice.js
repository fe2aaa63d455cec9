// Shows the expert's hint and the live odds. The server decides whether a match has either.
const hint = document.getElementById("hint");
const text = document.getElementById("hint-text");
const panel = document.getElementById("odds-panel");
const match = document.getElementById("match");
let stamp = match.dataset.stamp;

hint?.addEventListener("click", async (event) => {
  event.preventDefault();
  text.textContent = "…";
  const answer = await fetch(hint.href, { headers: { Accept: "application/json" } })
    .then((response) => response.json())
    .catch(() => null);
  if (answer && String(answer.stamp) !== stamp) return;
  text.textContent = answer?.text ?? match.dataset.notSent;
  // Focus also draws the move's path on the board.
  const button = [...document.querySelectorAll("#controls [name=action]")].find(
    ({ value }) => value === answer?.action,
  );
  button?.classList.add("hinted");
  button?.focus({ preventScroll: true });
});

const showOdds = () => panel?.open && htmx.trigger("#odds", "wanted");
panel?.addEventListener("toggle", showOdds);
document.addEventListener("match:shown", () => {
  if (stamp === match.dataset.stamp) return;
  stamp = match.dataset.stamp;
  text?.replaceChildren();
  showOdds();
});
