// The parts of the match page that the server fills.
const last = new Map();

/** Sets a part's HTML. An unchanged part is left alone, so that it keeps its focus and any open dialog. */
export function fill(id, html) {
  if (html === undefined || last.get(id) === html) return;
  last.set(id, html);
  htmx.swap(`#${id}`, html, { swapStyle: "innerHTML", settleDelay: 0 });
  document.dispatchEvent(new Event(`part:${id}`));
}

/** Makes the next `fill` replace this part, because an animation has changed it. */
export function invalidate(id) {
  last.delete(id);
}
