// The settings page. It says so if reading aloud is chosen on a device that has no voice for it.
import { seekVoice, stopSeeking } from "../site/voice.js";

const box = document.querySelector("[name=read_aloud]");
const check = () => (box.checked ? seekVoice() : stopSeeking());

box.addEventListener("change", check);
check();
