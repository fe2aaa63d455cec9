// The page's one socket. Each message becomes a "live:<type>" event on the document.
// While it is down, "live:poll" asks the page to fetch what it needs. While `isBrief`, a match fetches only its moves.

// Each heartbeat says in how many seconds the next comes. After any other message, one comes within 4.
// A socket whose heartbeat is 5 s late is dead, even if it looks open.
const SOON = 4;
const LATE = 5;
const POLL = 2500;
/** After a restart, all sockets are back within this time. */
const BRIEF = 15000;
const SIGNED_OUT = 4001;
const PAST_A_LIMIT = 4029;

const notice = document.getElementById("connection");
let socket = null;
let path = null;
let deadAt = 0;
let retryAt = 0;
let polledAt = 0;
let lostAt = 0;
let failures = 0;
let isLive = false;
let hasBeenLive = false;
let isLeaving = false;

const deadAfter = (seconds) => Date.now() + (seconds + LATE) * 1000;
const emit = (type, detail) => document.dispatchEvent(new CustomEvent(`live:${type}`, { detail }));

/** Shows or hides the notice that the site cannot be reached, by socket or by polling. */
export function setReachable(isReachable) {
  const text = isReachable || (isLive && navigator.onLine) || isLeaving ? "" : notice.dataset.text;
  if (notice.textContent !== text) notice.textContent = text;
  // The site is down, and sockets work here. So the socket will be back first, and polls would only delay everyone's.
  if (!isReachable && hasBeenLive) polledAt = Date.now() + 2 * POLL;
}

/** Sends a message. Returns false if no socket is open. */
export function send(message) {
  if (!isLive || socket.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  deadAt = Math.min(deadAt, deadAfter(SOON));
  return true;
}

/** After a restart, a player in turn comes back first, then the other players, and then everyone else. */
function longestWait() {
  if (document.hidden) return 10000;
  if (document.querySelector("#match:not(.finished) #controls [name=action]")) return 1000;
  return document.querySelector("#match:not(.finished) #leaving button") ? 2000 : 4000;
}

/** Closes the socket, and schedules a new one. */
export function drop() {
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
  }
  const wasLive = isLive;
  socket = null;
  isLive = false;
  delete document.body.dataset.live;
  retryAt = Date.now() + Math.min(300 * 2 ** failures++, longestWait()) * (0.5 + Math.random());
  if (wasLive) {
    setReachable(false);
    lostAt = Date.now();
    polledAt = lostAt - POLL + 700;
    emit("lost");
  }
}

function open() {
  deadAt = deadAfter(SOON);
  const query = new URLSearchParams({ language: document.documentElement.lang });
  const shown = document.querySelector("#match[data-revision]")?.dataset;
  try {
    const since = shown ? `&since=${shown.stamp}&revision=${shown.revision}` : "";
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${path}?${query}${since}`);
  } catch {
    return drop();
  }
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = ({ code }) => {
    if (code === SIGNED_OUT) reload();
    drop();
    if (code === PAST_A_LIMIT) retryAt += 60000;
  };
}

function receive(message) {
  deadAt = deadAfter(message.next ?? SOON);
  if (message.type === "hello") {
    if (String(message.user ?? "") !== document.body.dataset.user) return reload();
    isLive = hasBeenLive = true;
    if (document.hidden) send({ type: "looking", visible: false });
    document.body.dataset.live = "";
    setReachable(true);
  }
  if (message.type === "beat") failures = 0;
  // The page may have missed news. The server says when to fetch it, so that not all pages do that at once.
  if (message.type === "missed") setTimeout(emit, message.wait * 1000, "missed");
  else emit(message.type, message);
}

// Reloads the page, because the user for whom it was rendered is no longer logged in.
function reload() {
  if (!isLeaving) location.replace(location.pathname + location.search);
  isLeaving = true;
}

function check() {
  const now = Date.now();
  if (socket && now > deadAt) drop();
  if (!socket && now >= retryAt) open();
  if (!isLive && now - polledAt >= POLL) {
    polledAt = now;
    emit("poll", { isBrief: now - lostAt < BRIEF });
  }
}

/** Keeps a socket to this path open. */
export function connect(to) {
  path = to;
  polledAt = Date.now();
  check();
  setInterval(check, 250);
  const retryNow = () => {
    retryAt = 0;
    check();
  };
  addEventListener("online", retryNow);
  document.addEventListener("visibilitychange", () => {
    retryNow();
    send({ type: "looking", visible: !document.hidden });
  });
  addEventListener("submit", (event) => (isLeaving ||= !event.defaultPrevented));
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
