// The checks at /host/ that only a browser can make: which address it is at, and whether its socket connects.
const SOCKET_TIMEOUT = 6000;

function showSockets(state) {
  for (const each of document.querySelectorAll("#sockets [data-when]")) each.hidden = each.dataset.when !== state;
}

const giveUp = setTimeout(showSockets, SOCKET_TIMEOUT, "blocked");
document.addEventListener("live:hello", () => {
  clearTimeout(giveUp);
  showSockets("open");
});

if (document.getElementById("address").dataset.inUse !== location.origin) {
  const headers = { "Page-Origin": location.origin };
  htmx.ajax("GET", location.pathname, { target: "#address", select: "#address>*", headers });
}
