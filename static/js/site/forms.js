// For all forms: finds the button that was pressed, shows it as busy, and keeps the form's tokens valid.
const BUSY_TIMEOUT = 8000;
let lastClicked = null;
let sentAt = 0;

/** Returns the button that submitted a form. Safari before 15.4 has no `event.submitter`. Enter also clicks one. */
export const buttonOf = (event) => (lastClicked?.form === event.target ? lastClicked : null);

/** Copies the CSRF cookie into the form. Logging in from another tab makes the page's own token invalid. */
export function refreshCsrfToken(form) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (token && form.elements.csrfmiddlewaretoken) form.elements.csrfmiddlewaretoken.value = token;
}

/**
 * Renews the `once` token of a form that is sent by fetch. With the old token, the next post would count as a repeat.
 */
export function renewOnceToken(form) {
  form.elements.once.value = crypto.getRandomValues(new Uint32Array(3)).join("-");
}

function release() {
  sentAt = 0;
  for (const button of document.querySelectorAll("button[aria-busy]")) button.removeAttribute("aria-busy");
}

document.addEventListener("click", ({ target }) => (lastClicked = target.closest("button")), true);
document.addEventListener("submit", ({ target }) => refreshCsrfToken(target), true);

// The server would recognise a second tap as a repeat. Blocking it here avoids restarting the page load.
addEventListener("submit", (event) => {
  const button = buttonOf(event);
  if (event.defaultPrevented || event.target.getAttribute("method") !== "post") return;
  if (Date.now() - sentAt < BUSY_TIMEOUT) return event.preventDefault();
  sentAt = Date.now();
  button?.setAttribute("aria-busy", "true");
  setTimeout(release, BUSY_TIMEOUT);
});
addEventListener("pageshow", release);
