const box = document.getElementById("toast");
let timer;

/** Shows a notice for a short time. With `href`, it is a link. */
export function toast(text, href) {
  box.replaceChildren(href ? Object.assign(document.createElement("a"), { href, textContent: text }) : text);
  clearTimeout(timer);
  timer = setTimeout(() => box.replaceChildren(), href ? 20000 : 5000);
}
