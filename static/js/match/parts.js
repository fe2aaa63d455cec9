// The parts of the match page that the server fills.
const last = new Map();

/** A part that has not changed is left alone, with its focus and any open question. */
export function fill(id, html) {
  if (html === undefined || last.get(id) === html) return;
  last.set(id, html);
  htmx.swap(`#${id}`, html, { swapStyle: "innerHTML", settleDelay: 0 });
  document.dispatchEvent(new Event(`part:${id}`));
}

/** For a part that an animation has changed since it was filled. */
export function spoil(id) {
  last.delete(id);
}
