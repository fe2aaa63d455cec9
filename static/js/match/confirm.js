// Confirmation dialogs, such as "Resign?". A button with `data-asks` opens the one that its `formaction` names, or
// closes the open one.
const SECOND_TAP = 450;
let opener = null;
let openedAt = 0;
let tapped = [0, 0];

const openDialog = () => document.querySelector(".ask.open");
const isNearOpeningTap = ({ detail, clientX, clientY }) =>
  detail && Math.hypot(clientX - tapped[0], clientY - tapped[1]) < 24;

export function closeDialog() {
  const dialog = openDialog();
  dialog?.classList.remove("open");
  if (dialog && opener.isConnected) opener.focus({ preventScroll: true });
}

function showDialog(button) {
  closeDialog();
  const dialog = document.querySelector(`.ask${button.getAttribute("formaction")}`);
  if (!dialog) return;
  [opener, openedAt] = [button, Date.now()];
  dialog.classList.add("open");
  dialog.querySelector("button").focus({ preventScroll: true });
}

// The second tap of a double tap must not answer or close the dialog that the first tap opened.
document.addEventListener(
  "click",
  (event) => {
    const [dialog, button] = [openDialog(), event.target.closest("[data-asks]")];
    const isEarly = dialog && Date.now() - openedAt < SECOND_TAP && isNearOpeningTap(event);
    const isOutside = dialog && !dialog.contains(event.target);
    if (!dialog && event.detail) tapped = [event.clientX, event.clientY];
    if (!(button || isEarly || isOutside)) return;
    event.preventDefault();
    event.stopPropagation();
    if (isEarly) dialog.querySelector("button").focus({ preventScroll: true });
    else if (isOutside) closeDialog();
    else showDialog(button);
  },
  true,
);
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeDialog());
