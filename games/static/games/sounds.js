// Small tunes, made in the page. The menu's switch mutes them all.
import { deviceStore } from "../site/storage.js";

/** @type {AudioContext | null} */
let audio = null;

// A phone lets sound start only from a tap, and stops it again when it sleeps. An iPhone sends no
// click for a tap beside a control, and nor does a board that drags.
for (const gesture of ["click", "touchend", "keydown"]) {
  const unlock = () => audio?.state !== "running" && deviceStore.get("sound", true) && wake();
  addEventListener(gesture, unlock, { capture: true });
}

function wake() {
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
  return audio;
}

/**
 * @param {number[]} frequencies one note each
 * @param {number} [seconds] how long a note rings
 */
export function playTune(frequencies, seconds = 0.35) {
  if (!deviceStore.get("sound", true) || navigator.userActivation?.hasBeenActive === false) return;
  const context = wake();
  for (const [index, frequency] of frequencies.entries()) {
    const start = context.currentTime + 0.11 * index;
    const tone = new OscillatorNode(context, { frequency, type: "triangle" });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0.12, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}
