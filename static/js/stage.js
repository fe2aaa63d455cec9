// The board on the page: where its places are, and the caption that floats over it.
export const stage = document.querySelector(".stage");
export const places = JSON.parse(document.getElementById("places").textContent);
const box = document.getElementById("caption");
let timer;

/** It keeps clear of whatever is at height `y`. */
export function caption(text, milliseconds, y = 0) {
  const share = y / stage.firstElementChild.viewBox.baseVal.height;
  box.textContent = text;
  box.classList.toggle("high", share > 0.33 && share < 0.67);
  box.hidden = !text;
  clearTimeout(timer);
  timer = setTimeout(() => (box.hidden = true), milliseconds);
}

export function shape(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}
