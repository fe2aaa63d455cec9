// Every sound is made here, from oscillators. Browsers allow none before the first touch or key.
import { wantsSound } from "./preferences.js";

let audio;
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => wantsSound() && (audio ??= new AudioContext()).resume(), { capture: true });
}

function tone(pitch, { to = pitch, after = 0, length = 0.1, loudness = 0.12, type = "sine" } = {}) {
  const start = audio.currentTime + after;
  const voice = new OscillatorNode(audio, { type });
  const volume = new GainNode(audio);
  voice.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(to, start + length);
  volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + length);
  voice.connect(volume).connect(audio.destination);
  voice.start(start);
  voice.stop(start + length);
}

function rattle(pitch, clicks) {
  for (let click = 0; click < clicks; click++) {
    const each = pitch * (0.7 + Math.random() * 0.6);
    tone(each, { to: each / 2, after: Math.random() * 0.32, length: 0.035, loudness: 0.08, type: "triangle" });
  }
}

const tune = (pitches, gap) => pitches.forEach((pitch, index) => tone(pitch, { after: index * gap, length: 0.5 }));

const SOUNDS = {
  dice: () => rattle(900, 7),
  shells: () => rattle(2600, 12),
  // Metal rings at pitches that are not in tune with each other.
  brass: () =>
    [0, 0.09, 0.2, 0.27, 0.36].forEach((after, knock) =>
      [2350, 3710, 5230].forEach((pitch) =>
        tone(pitch * (knock % 2 ? 1.07 : 1), { after, length: 0.22, loudness: 0.035 - knock * 0.004 }),
      ),
    ),
  step: (count) => tone(380 + 22 * count, { to: 260, length: 0.06, type: "triangle" }),
  tick: () => tone(300, { length: 0.03, loudness: 0.06 }),
  fly: () => tone(320, { to: 760, length: 0.16 }),
  honk: () =>
    [0, 0.14].forEach((after) => tone(470, { to: 390, after, length: 0.13, loudness: 0.05, type: "sawtooth" })),
  thud: () => tone(170, { to: 60, length: 0.3, loudness: 0.25 }),
  kill: () => tone(820, { to: 130, length: 0.3, type: "triangle", loudness: 0.2 }),
  reverse: () => tune([523, 440, 349], 0.11),
  chime: () => tune([784, 1175], 0.09),
  turn: () => tone(660, { length: 0.3, loudness: 0.06 }),
  // The five notes of the raga Mohanam, and the octave.
  won: () => tune([523, 587, 659, 784, 880, 1047], 0.11),
  over: () => tune([523, 392], 0.2),
};

export function sound(name, count) {
  if (audio?.state === "running" && wantsSound()) SOUNDS[name](count);
}
