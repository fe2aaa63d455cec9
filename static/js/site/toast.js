const box = document.getElementById("toast");
let timer;

/** A passing notice, perhaps with somewhere to go. */
export function toast(text, href) {
  box.replaceChildren(href ? Object.assign(document.createElement("a"), { href, textContent: text }) : text);
  clearTimeout(timer);
  timer = setTimeout(() => box.replaceChildren(), href ? 20000 : 5000);
}
