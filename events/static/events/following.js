import { Socket } from "../site/socket.js";
import { tabStore } from "../site/storage.js";

/**
 * Listen to an event, and go to the reader's table when a round begins. Each tab goes once, so
 * that a player can come back to look at the standings.
 * @param {string} code
 * @param {"" | "at_table" | "stay"} place a big screen stays, whoever is signed in
 * @param {(message: Json) => void} onMessage
 */
export function followEvent(code, place, onMessage) {
  const isQuiet = place === "at_table";
  const receive = (/** @type {Json} */ message) => {
    onMessage(message);
    const { game_id: game } = message;
    if (!game || place === "stay" || tabStore.get(`taken:${game}`, false)) return;
    tabStore.set(`taken:${game}`, true);
    if (location.pathname !== `/g/${game}`) location.assign(`/g/${game}`);
  };
  new Socket(`/ws/events/${code}${isQuiet ? "?at_table=1" : ""}`, receive, { isQuiet });
}
