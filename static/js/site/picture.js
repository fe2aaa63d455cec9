// Converts an SVG picture of a result to a PNG, which chat apps need, and shares or saves it.
// The link's `data-picture` is the text that goes with it.
async function asPng(address) {
  const image = Object.assign(new Image(), { src: address });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
  canvas.getContext("2d").drawImage(image, 0, 0);
  const blob = await new Promise((resolve) => canvas.toBlob(resolve));
  return new File([blob], "thinnai.png", { type: blob.type });
}

function save(file) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("[data-picture]");
  if (!link) return;
  event.preventDefault();
  const files = [await asPng(link.href).catch(() => null)];
  if (!files[0]) location.assign(link.href);
  else if (!navigator.canShare?.({ files })) save(files[0]);
  else
    navigator
      .share({ files, text: link.dataset.picture || undefined })
      .catch(({ name }) => name === "AbortError" || save(files[0]));
});
