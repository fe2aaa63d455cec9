// Questions such as "Resign?". A button with `data-asks` names one in its `formaction`, or closes the open one.
const SECOND_TAP = 450;
let opener = null;
let openedAt = 0;
let tapped = [0, 0];

const openQuestion = () => document.querySelector(".ask.open");
const isNearOpeningTap = ({ detail, clientX, clientY }) =>
  detail && Math.hypot(clientX - tapped[0], clientY - tapped[1]) < 24;

export function closeQuestion() {
  const question = openQuestion();
  question?.classList.remove("open");
  if (question && opener.isConnected) opener.focus({ preventScroll: true });
}

function ask(button) {
  closeQuestion();
  const question = document.querySelector(`.ask${button.getAttribute("formaction")}`);
  if (!question) return;
  [opener, openedAt] = [button, Date.now()];
  question.classList.add("open");
  question.querySelector("button").focus({ preventScroll: true });
}

// The second half of a double tap must neither answer the question that the first half opened, nor put it away.
document.addEventListener(
  "click",
  (event) => {
    const [question, button] = [openQuestion(), event.target.closest("[data-asks]")];
    const isEarly = question && Date.now() - openedAt < SECOND_TAP && isNearOpeningTap(event);
    const isOutside = question && !question.contains(event.target);
    if (!question && event.detail) tapped = [event.clientX, event.clientY];
    if (!(button || isEarly || isOutside)) return;
    event.preventDefault();
    event.stopPropagation();
    if (isEarly) question.querySelector("button").focus({ preventScroll: true });
    else if (isOutside) closeQuestion();
    else ask(button);
  },
  true,
);
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeQuestion());
