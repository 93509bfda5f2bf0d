// Keeps a lobby's page, its panel beside a game, or its big screen up to date.
import { find } from "../site/dom.js";
import { liveRegions } from "../site/regions.js";
import { Socket } from "../site/socket.js";
import { mountChat } from "./chat.js";

const place = find(document, "[data-lobby]").dataset.lobby;
const facts = () => find(document, '[data-region="facts"]').dataset;
const firstGame = facts().gameUrl;
let code = facts().code;

const refresh = liveRegions(
  () => `/l/${code}/${{ screen: "screen?parts", panel: "parts?panel" }[place ?? ""] ?? "parts"}`,
  () => {
    const { gameUrl } = facts();
    follow(facts().code);
    chat?.toggleAttribute("hidden", !("hasChat" in facts()));
    if (gameUrl === firstGame) return;
    if (place === "screen") location.reload();
    else if (gameUrl) location.assign(gameUrl);
  },
);

const socketPath = () => `/ws/lobbies/${code}${place === "screen" ? "?screen=1" : ""}`;
const socket = new Socket(socketPath(), (message) => {
  onChat?.(message);
  if (message.type !== "changed") return;
  follow(message.code);
  refresh();
});

/** @param {string} [latest] the lobby's code, which the host may have changed */
function follow(latest) {
  if (!latest || latest === code) return;
  code = latest;
  socket.moveTo(socketPath());
  if (place === "page") history.replaceState(null, "", `/l/${code}`);
  if (place === "screen") history.replaceState(null, "", `/l/${code}/screen`);
}

// A result leaves the big screen after a while, and no push says when.
if (place === "screen") setInterval(() => "isOver" in facts() && refresh(), 10_000);

const chat = document.querySelector("[data-chat]");
const onChat =
  chat instanceof HTMLElement
    ? mountChat(chat, (text) => socket.send({ type: "chat", text }))
    : null;
document.addEventListener("game-changed", refresh);
