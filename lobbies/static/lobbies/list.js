// Keeps the list of public lobbies up to date.
import { liveRegions } from "../site/regions.js";
import { Socket } from "../site/socket.js";

const refresh = liveRegions(() => "/lobbies");
new Socket("/ws/lobbies", ({ type }) => type === "changed" && refresh());
