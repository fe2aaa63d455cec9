// Offers Web Push where the browser has it.
import { toast } from "../site/toast.js";

const form = document.getElementById("push");
const isPossible = "serviceWorker" in navigator && "PushManager" in window;
form.hidden = !isPossible;
document.getElementById("no-push").hidden = isPossible;

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    // eslint-disable-next-line compat/compat -- the form is hidden where there is no push
    await Notification.requestPermission();
    const { pushManager } = await navigator.serviceWorker.ready;
    const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.key });
    const { endpoint, keys } = subscription.toJSON();
    for (const [name, value] of Object.entries({ endpoint, ...keys })) form.elements[name].value = value;
    form.submit();
  } catch {
    toast(form.dataset.refused);
  }
});
