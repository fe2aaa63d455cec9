// The page's one socket. Each message becomes a "live:<type>" event on the document.
// While it is down, "live:poll" asks the page to fetch what it needs.

// The server beats every 4 s. A socket that misses two beats is dead, however open it looks.
const SILENCE = 9000;
const POLL = 2500;
const SIGNED_OUT = 4001;
const PAST_A_LIMIT = 4029;

const notice = document.getElementById("connection");
let socket = null;
let address = null;
let heard = 0;
let retryAt = 0;
let polledAt = 0;
let failures = 0;
let isLive = false;
let isLeaving = false;

const emit = (type, detail) => document.dispatchEvent(new CustomEvent(`live:${type}`, { detail }));

/** Says whether the site can be reached, by socket or by polling. */
export function setReachable(isReachable) {
  const text = isReachable || (isLive && navigator.onLine) || isLeaving ? "" : notice.dataset.text;
  if (notice.textContent !== text) notice.textContent = text;
}

/** False if there is no socket to send it on. */
export function send(message) {
  if (!isLive || socket.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  return true;
}

/** Gives the socket up, and tries another soon. */
export function drop() {
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
  }
  const wasLive = isLive;
  socket = null;
  isLive = false;
  delete document.body.dataset.live;
  // Spread out, so that a restarted server does not meet every page at once.
  retryAt = Date.now() + Math.min(300 * 2 ** failures++, 4000) * (0.5 + Math.random());
  if (wasLive) {
    setReachable(false);
    polledAt = Date.now() - POLL + 700;
    emit("lost");
  }
}

function open() {
  heard = Date.now();
  try {
    socket = new WebSocket(location.origin.replace(/^http/, "ws") + address());
  } catch {
    return drop();
  }
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
  socket.onclose = ({ code }) => {
    if (code === SIGNED_OUT) startAfresh();
    drop();
    if (code === PAST_A_LIMIT) retryAt += 60000;
  };
}

function hear(message) {
  heard = Date.now();
  if (message.type === "hello") {
    if (String(message.user ?? "") !== document.body.dataset.user) return startAfresh();
    isLive = true;
    document.body.dataset.live = "";
    setReachable(true);
  }
  if (message.type === "beat") failures = 0;
  emit(message.type, message);
}

// Whoever this page was drawn for is no longer the one logged in.
function startAfresh() {
  if (!isLeaving) location.replace(location.pathname + location.search);
  isLeaving = true;
}

function check() {
  const now = Date.now();
  if (socket && now - heard > SILENCE) drop();
  if (!socket && now >= retryAt) open();
  if (!isLive && now - polledAt >= POLL) {
    polledAt = now;
    emit("poll");
  }
}

/** `where` gives the socket's path, each time that one is opened. */
export function connect(where) {
  address = where;
  polledAt = Date.now();
  check();
  setInterval(check, 250);
  const hurry = () => {
    retryAt = 0;
    check();
  };
  addEventListener("online", hurry);
  document.addEventListener("visibilitychange", hurry);
  addEventListener("submit", (event) => (isLeaving ||= !event.defaultPrevented));
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
