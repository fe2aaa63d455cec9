// The board's element, the coordinates of its squares, and its caption.
export const stage = document.querySelector(".stage");
export const coordinates = JSON.parse(document.getElementById("spots").textContent);
const box = document.getElementById("caption");
let timer;

export function caption(text, milliseconds) {
  box.textContent = text;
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
