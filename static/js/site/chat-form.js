// Sending a chat's form without leaving the page.
import { buttonOf, markAnew } from "./forms.js";
import { toast } from "./toast.js";

/** Whether it was said. If not, the words are put back, and `notSent` is shown unless the site gave a reason. */
export async function say(event, notSent) {
  event.preventDefault();
  const [form, button] = [event.target, buttonOf(event)];
  const { name, value } = button ?? {};
  const body = new FormData(form);
  button?.classList.add("sent");
  if (name) body.set(name, value);
  else form.elements.text.value = "";
  const options = { method: "POST", body, headers: { Accept: "application/json" }, redirect: "error" };
  const response = await fetch(form.action, options).catch(() => null);
  button?.classList.remove("sent");
  // With no answer it may still have arrived, so another try keeps its mark.
  if (response) markAnew(form);
  if (response?.ok) return true;
  if (!name) form.elements.text.value ||= body.get("text");
  toast([400, 429].includes(response?.status) ? await response.text() : notSent);
  return false;
}
