// What only the browser can tell the host: the address that it is at, and whether its socket gets through.
const PATIENCE = 6000;

function showSockets(state) {
  for (const each of document.querySelectorAll("#sockets [data-when]")) each.hidden = each.dataset.when !== state;
}

const giveUp = setTimeout(showSockets, PATIENCE, "blocked");
document.addEventListener("live:hello", () => {
  clearTimeout(giveUp);
  showSockets("open");
});

if (document.getElementById("address").dataset.inUse !== location.origin) {
  const headers = { "Page-Origin": location.origin };
  htmx.ajax("GET", location.pathname, { target: "#address", select: "#address>*", headers });
}
