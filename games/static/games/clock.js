import { gettext, ngettext } from "../site/i18n.js";

/** The server's time. The device's own clock may be wrong, so only its stopwatch is used. */
export class ServerTime {
  #offset = 0;

  /** @param {number} seconds */
  constructor(seconds) {
    this.set(seconds);
  }

  /** @param {number} seconds */
  set(seconds) {
    this.#offset = seconds - performance.now() / 1000;
  }

  now() {
    return this.#offset + performance.now() / 1000;
  }
}

/**
 * @param {HTMLElement} face
 * @param {Snapshot["clock"]} clock
 * @param {number} now
 */
export function drawClock(face, { deadline, paused_at }, now) {
  face.hidden = deadline === null;
  if (deadline === null) return;
  const left = Math.max(0, Math.ceil(deadline - (paused_at ?? now)));
  const text = timeLeft(left);
  if (face.textContent !== text) face.textContent = text;
  face.classList.toggle("is-low", left <= 5);
}

/** @param {number} seconds */
function timeLeft(seconds) {
  // To the nearest hour, so that a turn begins with the time that the lobby promised.
  const hours = Math.round(seconds / 3600);
  if (hours >= 48) {
    const days = ngettext("%(count)s day", "%(count)s days", Math.floor(hours / 24));
    return hours % 24 ? gettext("%(days)s %(count)s h", { days, count: hours % 24 }) : days;
  }
  if (seconds >= 3600) return gettext("%(count)s h", { count: hours });
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}
