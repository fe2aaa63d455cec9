// Compares a frame from the server with what the page shows. `Match.stamp` and `revision` are explained in Python.
const match = document.getElementById("match");

/** Calls `show` with each frame from the socket. The server leaves out the parts that it sent last time too. */
export function onFrame(show) {
  let sent = {};
  document.addEventListener("live:match", ({ detail }) => {
    sent = { ...sent, tray: undefined, ...detail.parts };
    show({ ...detail, parts: sent });
  });
}

/** Notes a frame as the one that is shown, and returns how it differs. Returns null for a frame that is of no use. */
export function take(frame, askAgain) {
  const [revision, version, stamp] = ["revision", "version", "stamp"].map((key) => Number(match.dataset[key]));
  if (frame.revision <= revision && !frame.first) return null;
  const undos = (frame.stamp - frame.version - (stamp - version)) / 2;
  // It lacks some of the log.
  if (frame.since > Math.max(version - undos, 0)) return void askAgain();
  Object.assign(match.dataset, { revision: frame.revision, version: frame.version, stamp: frame.stamp });
  match.toggleAttribute("data-undone", "undo" in frame);
  match.toggleAttribute("data-can-be-undone", "can_be_undone" in frame);
  match.toggleAttribute("data-paused", "stopped" in frame);
  const isNext = frame.since === version && !undos;
  const isUndo = undos === 1 && frame.stamp === stamp + 1;
  return {
    revisions: frame.revision - revision,
    actions: frame.version - version,
    isNews: frame.stamp !== stamp,
    isNext,
    isUndo,
    beats: isUndo ? frame.undo : isNext ? frame.beats : [],
  };
}
