// Sending a chat's form without leaving the page.
import { buttonOf, renewOnceToken } from "./forms.js";
import { toast } from "./toast.js";

/** Returns whether the message was sent. If not, restores the text, and shows the site's reason or else `notSent`. */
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
  // With no response, the message may still have arrived. So a retry keeps the same token.
  if (response) renewOnceToken(form);
  if (response?.ok) return true;
  if (!name) form.elements.text.value ||= body.get("text");
  toast([400, 429].includes(response?.status) ? await response.text() : notSent);
  return false;
}
