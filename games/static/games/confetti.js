import { make } from "../site/dom.js";
import { playTune } from "./sounds.js";

const PIECES = 70;

/** A fanfare, and a shower of little tiles, unless motion is unwelcome. */
export function celebrate() {
  playTune([523, 659, 784, 1047, 1319], 0.6);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const sky = make("div", { class: "confetti", "aria-hidden": "true" });
  document.body.append(sky);
  const falls = Array.from({ length: PIECES }, (_, at) => {
    const piece = sky.appendChild(make("span", { class: `colour-${at % 7}` }));
    piece.style.left = `${Math.random() * 100}%`;
    const [drift, spin] = [Math.random() * 30 - 15, Math.random() * 4 - 2];
    const end = { transform: `translate(${drift}vw, 110vh) rotate(${spin}turn)` };
    const timing = { duration: 1400 + Math.random() * 1200, delay: Math.random() * 500 };
    return piece.animate([end], { ...timing, easing: "ease-in", fill: "forwards" }).finished;
  });
  Promise.allSettled(falls).then(() => sky.remove());
}
