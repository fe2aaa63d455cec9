// Finds a voice for the page's language. Only a voice on the device will do: any other sends names to another host.
const LOADING_TIME = 2000;
const POLL = 400;
const notice = document.getElementById("no-voice");
const language = document.documentElement.lang.split("-")[0];
const tagOf = (voice) => voice.lang.toLowerCase().replace("_", "-");
const rank = (voice) => 2 * (tagOf(voice) === navigator.language.toLowerCase()) + Boolean(voice.default);
let timer;

export function findVoice() {
  const voices = window.speechSynthesis?.getVoices() ?? [];
  const usable = voices.filter((voice) => voice.localService && tagOf(voice).split("-")[0] === language);
  return usable.sort((one, other) => rank(other) - rank(one))[0];
}

/**
 * Calls `onFound` once there is a voice, and shows the notice while there is none.
 * Browsers load voices late, and Safari 15 has no event for that, so it polls.
 */
export function seekVoice(onFound, began = Date.now()) {
  if (findVoice()) {
    stopSeeking();
    return onFound?.();
  }
  if (Date.now() - began >= LOADING_TIME) notice.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(seekVoice, POLL, onFound, began);
}

export function stopSeeking() {
  clearTimeout(timer);
  notice.hidden = true;
}
