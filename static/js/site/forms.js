// What every form needs: to know its button, to show that it was pressed, and to carry a token that is still good.
const PATIENCE = 8000;
let lastClicked = null;
let sentAt = 0;

/** Safari before 15.4 does not say which button sent a form. Pressing Enter clicks one too. */
export const buttonOf = (event) => (lastClicked?.form === event.target ? lastClicked : null);

/** Logging in from another tab changes the CSRF cookie, and the token that came with this page is then no good. */
export function freshen(form) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (token && form.elements.csrfmiddlewaretoken) form.elements.csrfmiddlewaretoken.value = token;
}

/** For a form that is sent without leaving the page. With its old mark, the next sending would pass for a repeat. */
export function markAnew(form) {
  form.elements.once.value = crypto.getRandomValues(new Uint32Array(3)).join("-");
}

function release() {
  sentAt = 0;
  for (const button of document.querySelectorAll("button[aria-busy]")) button.removeAttribute("aria-busy");
}

document.addEventListener("click", ({ target }) => (lastClicked = target.closest("button")), true);
document.addEventListener("submit", ({ target }) => freshen(target), true);

// The server knows a second tap for what it is. Holding it back here saves starting the wait again.
addEventListener("submit", (event) => {
  const button = buttonOf(event);
  if (event.defaultPrevented || event.target.getAttribute("method") !== "post") return;
  if (Date.now() - sentAt < PATIENCE) return event.preventDefault();
  sentAt = Date.now();
  button?.setAttribute("aria-busy", "true");
  setTimeout(release, PATIENCE);
});
addEventListener("pageshow", release);
