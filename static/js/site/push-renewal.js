// Loaded when push has stopped for the person who is logged in. If they had turned it on here, this starts it again.
const form = document.getElementById("push-renewal");

async function renew() {
  const { pushManager } = await navigator.serviceWorker.ready;
  const options = { userVisibleOnly: true, applicationServerKey: form.dataset.key };
  if ((await pushManager.permissionState(options)) !== "granted") return;
  let subscription = await pushManager.getSubscription();
  if (form.elements.renewal.value === "subscribe") {
    await subscription?.unsubscribe();
    subscription = await pushManager.subscribe(options);
  }
  if (!subscription) return;
  const { endpoint, keys } = subscription.toJSON();
  await fetch(form.action, {
    method: "POST",
    body: new URLSearchParams([...new FormData(form), ...Object.entries({ endpoint, ...keys })]),
  });
}

// If it fails, the next page tries again.
renew().catch(() => {});
