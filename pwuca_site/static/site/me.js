// The person's own socket, which all the scripts of a page share.
import { Socket } from "./socket.js";

const messages = new EventTarget();
/** @type {Map<string, Json>} */
const latest = new Map();
const path = () => `/ws/me?looking=${Number(!document.hidden)}`;

/** @param {Json} message */
function receive(message) {
  latest.set(message.type, message);
  messages.dispatchEvent(new CustomEvent(message.type, { detail: message }));
}

const socket = document.body.dataset.user ? new Socket(path(), receive, { isQuiet: true }) : null;

// What is on the screen needs no push.
document.addEventListener("visibilitychange", () => {
  socket?.moveTo(path());
  socket?.tell({ type: "looking", looking: !document.hidden });
});

/**
 * Hear the messages of one type, starting with the last that has already come.
 * @param {string} type
 * @param {(message: Json) => void} listener
 */
export function listen(type, listener) {
  messages.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  const last = latest.get(type);
  if (last) listener(last);
}
