// Any page for a big screen. It stays awake. A room's screen also asks what it should show, and changes over by itself.
import { stayAwake } from "../match/wake-lock.js";

const EVERY = 2500;
const { showing } = document.body.dataset;

async function follow() {
  const query = new URLSearchParams({ showing, next: "" });
  const options = { headers: { Accept: "application/json" }, signal: AbortSignal.timeout?.(8000) };
  const response = await fetch(`?${query}`, options).catch(() => null);
  // A site that is away is waited for. Any other answer that is not the same as before needs a new page.
  const next = response && response.status < 500 ? await response.json().catch(() => ({})) : { showing };
  if (next.showing === showing) setTimeout(follow, EVERY);
  else location.replace(location.pathname);
}

stayAwake(true);
if (showing) setTimeout(follow, EVERY);
