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
 * The time for this turn. Once that is spent, the bank that is running.
 * @param {HTMLElement} face
 * @param {Snapshot} snapshot
 * @param {number} now
 */
export function drawClock(face, snapshot, now) {
  const { deadline, paused_at, banks, overtime_seconds } = snapshot.clock;
  const [seat] = snapshot.waiting_on;
  face.hidden = deadline === null || Boolean(banks && snapshot.seats[seat]?.bot);
  if (deadline === null) return;
  const reserve = banks ? banks[seat] + (overtime_seconds ?? 0) : 0;
  const left = Math.max(0, Math.ceil(deadline - reserve - (paused_at ?? now)));
  if (banks && !(left && snapshot.clock.turn_seconds)) drawBank(face, snapshot, seat, now);
  else write(face, timeLeft(left), !banks && left <= 5);
}

/**
 * @param {HTMLElement} face
 * @param {Snapshot} snapshot
 * @param {number} seat
 * @param {number} now
 */
export function drawBank(face, { clock, waiting_on }, seat, now) {
  let bank = clock.banks?.[seat] ?? 0;
  if (clock.deadline !== null && waiting_on.includes(seat)) {
    const toDeadline = Math.max(0, clock.deadline - (clock.paused_at ?? now));
    bank = Math.min(bank, toDeadline - (clock.overtime_seconds ?? 0));
  }
  const seconds = Math.ceil(Math.abs(bank));
  const text = seconds >= 10 * 3600 ? timeLeft(seconds) : digits(seconds);
  write(face, bank < 0 ? `−${text}` : text, bank <= 10);
}

/**
 * Whether an event of the last move is the resignation that an empty bank forced.
 * @param {Snapshot} snapshot
 * @param {Json} event
 */
export function isOutOfTime({ clock }, { type, seat }) {
  return type === "resign" && (clock.banks?.[seat] ?? 1) + (clock.overtime_seconds ?? 0) <= 0;
}

/**
 * @param {HTMLElement} face
 * @param {string} text
 * @param {boolean} isLow
 */
function write(face, text, isLow) {
  if (face.textContent !== text) face.textContent = text;
  face.classList.toggle("is-low", isLow);
}

/** @param {number} seconds */
function digits(seconds) {
  const two = (/** @type {number} */ count) => `${count % 60}`.padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const start = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`;
  return `${start}:${two(seconds)}`;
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
  return digits(seconds);
}
