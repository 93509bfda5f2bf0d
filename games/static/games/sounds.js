// Small tunes, made in the page. The menu's switch mutes them all.
import { deviceStore } from "../site/storage.js";

/** @type {AudioContext | null} */
let audio = null;

// A phone lets sound start only from a tap.
addEventListener("click", () => deviceStore.get("sound", true) && wake(), { once: true });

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
