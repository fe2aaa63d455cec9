// Confirmation dialogs, such as "Resign?". A button with `data-asks` opens the one that its `formaction` names, or
// closes the open one.
let opener = null;

const openDialog = () => document.querySelector(".ask.open");

export function closeDialog() {
  const dialog = openDialog();
  dialog?.classList.remove("open");
  if (dialog && opener.isConnected) opener.focus({ preventScroll: true });
}

function showDialog(button) {
  closeDialog();
  const dialog = document.querySelector(`.ask${button.getAttribute("formaction")}`);
  if (!dialog) return;
  opener = button;
  dialog.classList.add("open");
  dialog.querySelector("button").focus({ preventScroll: true });
}

document.addEventListener(
  "click",
  (event) => {
    const [dialog, button] = [openDialog(), event.target.closest("[data-asks]")];
    const isOutside = dialog && !dialog.contains(event.target);
    if (!(button || isOutside)) return;
    event.preventDefault();
    event.stopPropagation();
    if (isOutside) closeDialog();
    else showDialog(button);
  },
  true,
);
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeDialog());
