// The page's one socket. Each message becomes a "live:<type>" event on the document.
// While it is down, "live:poll" asks the page to fetch what it needs.

// The server sends a heartbeat every 4 s. A socket that misses two is dead, even if it looks open.
const SILENCE_TIMEOUT = 9000;
const POLL = 2500;
const SIGNED_OUT = 4001;
const PAST_A_LIMIT = 4029;

const notice = document.getElementById("connection");
let socket = null;
let address = null;
let receivedAt = 0;
let retryAt = 0;
let polledAt = 0;
let failures = 0;
let isLive = false;
let isLeaving = false;

const emit = (type, detail) => document.dispatchEvent(new CustomEvent(`live:${type}`, { detail }));

/** Shows or hides the notice that the site cannot be reached, by socket or by polling. */
export function setReachable(isReachable) {
  const text = isReachable || (isLive && navigator.onLine) || isLeaving ? "" : notice.dataset.text;
  if (notice.textContent !== text) notice.textContent = text;
}

/** Sends a message. Returns false if no socket is open. */
export function send(message) {
  if (!isLive || socket.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  return true;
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
  // A random back-off, so that the pages do not all reconnect to a restarted server at once.
  retryAt = Date.now() + Math.min(300 * 2 ** failures++, 4000) * (0.5 + Math.random());
  if (wasLive) {
    setReachable(false);
    polledAt = Date.now() - POLL + 700;
    emit("lost");
  }
}

function open() {
  receivedAt = Date.now();
  try {
    socket = new WebSocket(location.origin.replace(/^http/, "ws") + address());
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
  receivedAt = Date.now();
  if (message.type === "hello") {
    if (String(message.user ?? "") !== document.body.dataset.user) return reload();
    isLive = true;
    document.body.dataset.live = "";
    setReachable(true);
  }
  if (message.type === "beat") failures = 0;
  emit(message.type, message);
}

// Reloads the page, because the user for whom it was rendered is no longer logged in.
function reload() {
  if (!isLeaving) location.replace(location.pathname + location.search);
  isLeaving = true;
}

function check() {
  const now = Date.now();
  if (socket && now - receivedAt > SILENCE_TIMEOUT) drop();
  if (!socket && now >= retryAt) open();
  if (!isLive && now - polledAt >= POLL) {
    polledAt = now;
    emit("poll");
  }
}

/** Keeps a socket open. `where` is called for its path each time that one is opened. */
export function connect(where) {
  address = where;
  polledAt = Date.now();
  check();
  setInterval(check, 250);
  const retryNow = () => {
    retryAt = 0;
    check();
  };
  addEventListener("online", retryNow);
  document.addEventListener("visibilitychange", retryNow);
  addEventListener("submit", (event) => (isLeaving ||= !event.defaultPrevented));
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
